/* The four ways to wait, and collecting a slot from each of four nodes. Each node is a process, and the
 * memory is POSIX shared memory. Usage: bench-rfm [SAMPLES] */
#include "engine/links/rfm/protocol/fb-rfm.h"
#include "tests/engine/fb-timing.h"

#include <glib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define LIMIT_NS 1000000000
#define MEAN_GAP_US 4000

static const FbRfmLayout layout = { .nodes = 4, .slots = 8, .values = 64 };
static FbRfmRecord record;

/* It answers commands, or fills a slot every tick. */
static pid_t
start_node (const char *name, guint node, FbRfmWait wait, gboolean writes)
{
  pid_t pid = fork ();
  FbRfmMemory *memory;
  FbRfmLayout found;
  FbRfmReceiver receiver;
  FbRfmRing ring;

  g_assert (pid >= 0);
  if (pid > 0)
    return pid;
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (fb_rfm_map_for_node (name, node, &found, &memory) != FB_RFM_OK)
    g_error ("Node %u cannot open the memory", node);
  fb_rfm_receiver_open (&receiver, memory, &found, node, FB_RFM_NEW);
  fb_rfm_ring_open_writer (&ring, memory, &found, node, FB_RFM_TO_MANAGER);
  for (;;)
    {
      fb_rfm_receiver_poll (&receiver, &record);
      record.count = found.values;
      if (writes)
        fb_rfm_ring_put (&ring, &record);
      fb_rfm_receiver_rest (&receiver, wait, LIMIT_NS);
    }
}

static void
end_node (pid_t pid)
{
  kill (pid, SIGKILL);
  waitpid (pid, NULL, 0);
}

static gint64
processor_ns (pid_t pid)
{
  struct timespec used = { 0 };
  clockid_t clock;

  if (clock_getcpuclockid (pid, &clock) == 0)
    clock_gettime (clock, &used);
  return (gint64) used.tv_sec * 1000000000 + used.tv_nsec;
}

static void
print_times (const char *title, double *times_us, guint n)
{
  qsort (times_us, n, sizeof *times_us, fb_compare_doubles);
  g_print ("%-48s %9.1f %9.1f", title, times_us[n / 2], times_us[n * 99 / 100]);
}

static FbRfmOutcome
send_command (FbRfmSender *sender, FbRfmWait wait)
{
  FbRfmOutcome outcome;

  record.command = FB_RFM_FIRST_OWN;
  record.count = 4;
  fb_rfm_sender_post (sender, &record);
  while ((outcome = fb_rfm_sender_poll (sender, LIMIT_NS)) == FB_RFM_PENDING)
    fb_rfm_sender_rest (wait);
  return outcome;
}

static void
measure_way (const char *name, FbRfmMemory *memory, FbRfmWait wait, const char *title, guint n)
{
  g_autofree double *times_us = g_new (double, n);
  pid_t node = start_node (name, 1, wait, FALSE);
  gint64 began_ns, sender_ns, node_ns;
  FbRfmSender sender;
  guint failed = 0;
  double span_ns;

  fb_rfm_sender_open (&sender, memory, &layout, 1);
  send_command (&sender, wait);
  began_ns = fb_rfm_now_ns ();
  sender_ns = processor_ns (0);
  node_ns = processor_ns (node);
  for (guint i = 0; i < n; i++)
    {
      gint64 sent_ns;

      /* At random, so as not to fall in step with the node's timer. */
      g_usleep (g_random_int_range (MEAN_GAP_US / 2, MEAN_GAP_US * 3 / 2));
      sent_ns = fb_rfm_now_ns ();
      failed += send_command (&sender, wait) != FB_RFM_RECEIVED;
      times_us[i] = (fb_rfm_now_ns () - sent_ns) / 1e3;
    }
  span_ns = fb_rfm_now_ns () - began_ns;
  sender_ns = processor_ns (0) - sender_ns;
  node_ns = processor_ns (node) - node_ns;
  end_node (node);
  print_times (title, times_us, n);
  g_print (" %8.1f %8.1f %7u\n", 100 * sender_ns / span_ns, 100 * node_ns / span_ns, failed);
}

static void
measure_collecting (const char *name, FbRfmMemory *memory, guint n)
{
  g_autofree double *times_us = g_new (double, n);
  FbRfmRing rings[FB_RFM_MAX_NODES];
  pid_t nodes[FB_RFM_MAX_NODES];

  for (guint i = 0; i < layout.nodes; i++)
    {
      fb_rfm_ring_open_reader (&rings[i], memory, &layout, i + 1, FB_RFM_TO_MANAGER);
      nodes[i] = start_node (name, i + 1, FB_RFM_WAIT_MIXED, TRUE);
    }
  for (guint done = 0; done < n;)
    {
      guint taken = 0;
      gint64 began_ns;

      g_usleep (2000);
      began_ns = fb_rfm_now_ns ();
      for (guint i = 0; i < layout.nodes; i++)
        taken += fb_rfm_ring_take (&rings[i], &record);
      if (taken == layout.nodes)
        times_us[done++] = (fb_rfm_now_ns () - began_ns) / 1e3;
    }
  for (guint i = 0; i < layout.nodes; i++)
    end_node (nodes[i]);
  print_times ("A slot of 64 values from each of four nodes", times_us, n);
  g_print ("   (the aim is under 100)\n");
}

int
main (int argc, char **argv)
{
  g_autofree char *name = g_strdup_printf ("flyball-bench-%d", getpid ());
  guint n = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 1000;
  FbRfmMemory *memory;
  FbRfmError error = fb_rfm_map_for_manager (name, &layout, &memory);

  if (error != FB_RFM_OK)
    g_error ("%s: %s", name, fb_rfm_error_text (error));
  n = MAX (n, 1);
  g_print ("%u commands for each way, about %d ms apart. Processor use is in %% of one core.\n", n,
           MEAN_GAP_US / 1000);
  g_print ("%-48s %9s %9s %8s %8s %7s\n", "", "median us", "99th us", "sender", "receiver", "failed");
  measure_way (name, memory, FB_RFM_WAIT_INTERRUPT, "1 interrupt: sender spins, receiver interrupted", n);
  measure_way (name, memory, FB_RFM_WAIT_TIMERS, "2 timers: both poll at 1 ms", n);
  measure_way (name, memory, FB_RFM_WAIT_MIXED, "3 mixed: sender spins, receiver polls", n);
  measure_way (name, memory, FB_RFM_WAIT_SPIN, "4 spin: both spin", n);
  measure_collecting (name, memory, n);
  g_print ("The published 4 to 8 ms for collecting is on real cards, so it is not like for like.\n");
  memory->close (memory);
  shm_unlink (name);
  return 0;
}
