/* The protocol, with this process as the manager and peer.c as the node. */
#include "engine/links/rfm/protocol/fb-rfm.h"
#include "tests/engine/fb-scratch.h"
#include "tests/links/rfm/fb-child.h"

#include <glib/gstdio.h>
#include <sys/mman.h>

#define PATIENCE_NS ((gint64) 60 * 1000000000)

static const FbRfmLayout layout = { .nodes = 2, .slots = 4, .values = 16 };

typedef struct
{
  const char *path;
  FbRfmMemory *memory;
  FbRfmSender sender;
  FbRfmRing in, out;
  FbChild *peer;
} Bench;

static FbRfmRecord record;

static void
start_manager (Bench *self)
{
  if (self->memory != NULL)
    self->memory->close (self->memory);
  g_assert_cmpint (fb_rfm_map_for_manager (self->path, &layout, &self->memory), ==, FB_RFM_OK);
  fb_rfm_sender_open (&self->sender, self->memory, &layout, 2);
  fb_rfm_ring_open_reader (&self->in, self->memory, &layout, 2, FB_RFM_TO_MANAGER);
  fb_rfm_ring_open_writer (&self->out, self->memory, &layout, 2, FB_RFM_TO_NODE);
}

static void
start_peer (Bench *self)
{
  g_clear_pointer (&self->peer, fb_child_free);
  self->peer = fb_child_new_peer (self->path, "2");
}

static void
set_up (Bench *self, gconstpointer data)
{
  self->path = fb_scratch_write ("memory", "");
  start_manager (self);
  start_peer (self);
}

static void
tear_down (Bench *self, gconstpointer data)
{
  g_clear_pointer (&self->peer, fb_child_free);
  self->memory->close (self->memory);
}

static void
post (Bench *self, guint command, double parameter)
{
  record = (FbRfmRecord){ .command = command, .count = 1, .values = { parameter } };
  fb_rfm_sender_post (&self->sender, &record);
}

static FbRfmOutcome
await_outcome (Bench *self, gint64 limit_ns, FbRfmWait wait)
{
  FbRfmOutcome outcome;

  while ((outcome = fb_rfm_sender_poll (&self->sender, limit_ns)) == FB_RFM_PENDING)
    fb_rfm_sender_rest (wait);
  return outcome;
}

static gboolean
put (Bench *self, double value)
{
  record = (FbRfmRecord){ .count = 1, .values = { value } };
  return fb_rfm_ring_put (&self->out, &record);
}

#define assert_answer(self, line, answer) g_assert_cmpstr (fb_child_ask ((self)->peer, line), ==, answer)
#define assert_outcome(self, outcome)                                                                        \
  g_assert_cmpint (await_outcome (self, PATIENCE_NS, FB_RFM_WAIT_TIMERS), ==, outcome)
#define assert_takes(self, value)                                                                            \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_assert_true (fb_rfm_ring_take (&(self)->in, &record));                                                 \
    g_assert_cmpfloat (record.values[0], ==, value);                                                         \
  }                                                                                                          \
  G_STMT_END

/* ---- Commands ---- */

/* An interrupted peer has no timer to save it, so a missed signal would lose the command. */
static void
test_ways (Bench *self, gconstpointer data)
{
  for (FbRfmWait wait = FB_RFM_WAIT_INTERRUPT; wait <= FB_RFM_WAIT_SPIN; wait++)
    for (guint command = 1; command <= 255; command += 127)
      {
        g_autofree char *line = g_strdup_printf ("obey %d", wait),
                        *answer = g_strdup_printf ("%u %d", command, wait);

        fb_child_tell (self->peer, line);
        g_usleep (1000);
        post (self, command, wait);
        g_assert_cmpint (await_outcome (self, PATIENCE_NS, wait), ==, FB_RFM_RECEIVED);
        g_assert_cmpstr (fb_child_hear (self->peer), ==, answer);
        g_assert_cmpint (fb_rfm_get_byte (self->memory, self->sender.block + FB_RFM_REPLY), ==, 0);
      }
  g_assert_cmpint (self->sender.late, ==, 0);
}

static void
test_lost (Bench *self, gconstpointer data)
{
  post (self, 20, 1);
  g_assert_cmpint (await_outcome (self, 5000000, FB_RFM_WAIT_TIMERS), ==, FB_RFM_LOST);
  g_assert_cmpint (fb_rfm_now_ns () - self->sender.sent_ns, >=, 5000000);
  g_assert_cmpint (fb_rfm_get_byte (self->memory, self->sender.block + FB_RFM_SEND), ==, 0);

  post (self, 21, 2);
  assert_answer (self, "obey", "21 2");
  assert_outcome (self, FB_RFM_RECEIVED);
}

static void
test_garbled (Bench *self, gconstpointer data)
{
  post (self, 20, 1);
  assert_answer (self, "flip-byte", "garbled");
  assert_outcome (self, FB_RFM_GARBLED);
  post (self, 255, 1);
  assert_answer (self, "flip-parameter", "garbled");
  assert_outcome (self, FB_RFM_GARBLED);

  post (self, 20, 3);
  assert_answer (self, "obey", "20 3");
  assert_outcome (self, FB_RFM_RECEIVED);
}

/* The late reply has the very byte that the next command expects, and it wipes that command too. */
static void
test_late (Bench *self, gconstpointer data)
{
  post (self, 20, 1);
  assert_answer (self, "hold", "20");
  g_assert_cmpint (await_outcome (self, 0, FB_RFM_WAIT_TIMERS), ==, FB_RFM_LOST);
  post (self, 20, 2);
  assert_answer (self, "release", "ok");

  for (guint i = 0; i < 3; i++)
    g_assert_cmpint (fb_rfm_sender_poll (&self->sender, PATIENCE_NS), ==, FB_RFM_PENDING);
  g_assert_cmpint (self->sender.late, ==, 1);
  assert_answer (self, "obey", "20 2");
  assert_outcome (self, FB_RFM_RECEIVED);
}

static void
test_commands_restart (Bench *self, gconstpointer data)
{
  post (self, 20, 1);
  start_peer (self);
  g_assert_cmpint (fb_rfm_get_byte (self->memory, self->sender.block + FB_RFM_SEND), ==, 0);
  g_assert_cmpint (fb_rfm_sender_poll (&self->sender, PATIENCE_NS), ==, FB_RFM_PENDING);
  assert_answer (self, "obey", "20 1");

  /* The reply to the old manager is still there, and must not pass for the new one's. */
  start_manager (self);
  post (self, 20, 2);
  g_assert_cmpint (fb_rfm_sender_poll (&self->sender, PATIENCE_NS), ==, FB_RFM_PENDING);
  assert_answer (self, "obey", "20 2");
  assert_outcome (self, FB_RFM_RECEIVED);
}

/* ---- Rings ---- */

static void
test_full (Bench *self, gconstpointer data)
{
  for (guint i = 1; i <= 6; i++)
    g_assert_cmpint (put (self, i), ==, i <= layout.slots);
  g_assert_cmpint (self->out.refused, ==, 2);

  assert_answer (self, "take", "1");
  g_assert_true (put (self, 7));
  g_assert_false (put (self, 8));
  assert_answer (self, "take", "2");
  assert_answer (self, "take", "3");
  assert_answer (self, "take", "4");
  assert_answer (self, "take", "7");
  assert_answer (self, "take", "empty");
}

static void
test_rings_restart (Bench *self, gconstpointer data)
{
  for (guint i = 0; i < 3; i++)
    assert_answer (self, "put 1", "ok");
  assert_takes (self, 1);
  assert_takes (self, 1);
  g_assert_true (put (self, 10));

  start_peer (self);
  assert_answer (self, "put 2", "ok");
  assert_answer (self, "put 3", "ok");
  for (guint i = 1; i <= 3; i++)
    assert_takes (self, i);
  g_assert_cmpint (self->in.missed + self->in.damaged, ==, 0);
  assert_answer (self, "take", "empty");
  g_assert_true (put (self, 11) && put (self, 12));
  assert_answer (self, "take", "11");

  /* The new writer's slots wrap round the ring's end. */
  start_manager (self);
  g_assert_true (put (self, 13) && put (self, 14));
  assert_answer (self, "take", "12");
  assert_answer (self, "take", "13");
  assert_answer (self, "take", "14");
  assert_answer (self, "put 4", "ok");
  assert_takes (self, 4);
}

/* The writer runs flat out, and is killed wherever it happens to be. */
static void
test_stream (Bench *self, gconstpointer data)
{
  const guint lives = 6;
  guint64 last = 0;

  for (guint life = 0; life < lives; life++)
    {
      assert_answer (self, "stream", "ok");
      for (guint n = 0; n < 150 + life;)
        if (fb_rfm_ring_take (&self->in, &record))
          {
            g_assert_cmpint (record.sequence, >, last);
            g_assert_cmpint (record.count, ==, layout.values);
            for (guint i = 0; i < record.count; i++)
              g_assert_cmpfloat (record.values[i], ==, record.sequence);
            last = record.sequence;
            n++;
          }
        else
          g_usleep (20);
      start_peer (self);
    }
  g_assert_cmpint (self->in.damaged, ==, 0);
  g_assert_cmpint (self->in.missed, <, lives);
}

static void
test_rubbish (Bench *self, gconstpointer data)
{
  for (guint seed = 1; seed <= 5; seed++)
    {
      g_autofree char *line = g_strdup_printf ("rubbish %u", seed);

      self->in.damaged = 0;
      assert_answer (self, line, "ok");
      g_assert_cmpint (fb_rfm_layout_verify (&layout, self->memory), ==, FB_RFM_ERROR_DAMAGED);
      g_assert_false (fb_rfm_ring_take (&self->in, &record));
      g_assert_cmpint (self->in.damaged, >, 0);
      assert_answer (self, "take", "empty");
      assert_answer (self, "obey", "garbled");

      assert_answer (self, "put 5", "ok");
      assert_takes (self, 5);
      g_assert_true (put (self, 6));
      assert_answer (self, "take", "6");
      post (self, 20, 7);
      assert_answer (self, "obey", "20 7");
      assert_outcome (self, FB_RFM_RECEIVED);
    }

  /* A stray flag must not bring back a slot that is sound but old. */
  fb_rfm_put_byte (self->memory, self->in.offset + (self->in.next - 1) % layout.slots, 1);
  g_assert_false (fb_rfm_ring_take (&self->in, &record));
}

/* ---- The memory ---- */

/* The offsets are worked out by hand from the manual: R = 192, a ring is 832 and a block 1920. */
static void
test_layout (Bench *self, gconstpointer data)
{
  const guint32 header[] = { 1, 2, 4, 16 }, count = 1;
  const gsize block = 64 + 1920, ring = block + 64 + 192, slot = ring + 64 + 192;
  const double parameter = 2.5, value = -4;
  g_autofree char *bytes = NULL;
  gsize size;

  post (self, 200, parameter);
  g_assert_true (put (self, value));
  g_assert_true (g_file_get_contents (self->path, &bytes, &size, NULL));
  g_assert_cmpint (size, ==, 64 + 2 * 1920);
  g_assert_cmpmem (bytes, 8, "FLYB-RFM", 8);
  g_assert_cmpmem (bytes + 8, 16, header, 16);
  g_assert_cmpmem (bytes + block, 3, "\310\0\1", 3);
  g_assert_cmpmem (bytes + block + 64 + 32, 8, &parameter, 8);
  g_assert_cmpmem (bytes + ring, 4, "\0\1\0\0", 4);
  g_assert_cmpmem (bytes + slot + 4, 4, &count, 4);
  g_assert_cmpmem (bytes + slot + 32, 8, &value, 8);
}

static void
test_cut_short (Bench *self, gconstpointer data)
{
  g_assert_cmpint (truncate (self->path, 0), ==, 0);
  g_assert_false (fb_rfm_ring_take (&self->in, &record));
  post (self, 20, 1);
  g_assert_cmpint (fb_rfm_layout_verify (&layout, self->memory), ==, FB_RFM_ERROR_GONE);
  assert_answer (self, "take", "empty");

  start_manager (self);
  g_assert_cmpint (fb_rfm_layout_verify (&layout, self->memory), ==, FB_RFM_OK);
  g_assert_cmpint (g_unlink (self->path), ==, 0);
  g_assert_cmpint (fb_rfm_layout_verify (&layout, self->memory), ==, FB_RFM_ERROR_GONE);
}

static void
test_places (Bench *self, gconstpointer data)
{
  FbRfmMemory *memory;
  FbRfmLayout found;

  g_assert_cmpint (fb_rfm_map_for_manager (self->path, &layout, &memory), ==, FB_RFM_ERROR_TAKEN);
  g_assert_cmpint (fb_rfm_map_for_node (self->path, 2, &found, &memory), ==, FB_RFM_ERROR_TAKEN);
  g_assert_cmpint (fb_rfm_map_for_node (self->path, 3, &found, &memory), ==, FB_RFM_ERROR_NO_SUCH_NODE);

  g_assert_cmpint (fb_rfm_map_for_node (self->path, 1, &found, &memory), ==, FB_RFM_OK);
  self->memory->close (self->memory);
  g_assert_cmpint (fb_rfm_map_for_manager (self->path, &(FbRfmLayout){ 3, 8, 64 }, &self->memory), ==,
                   FB_RFM_OK);
  g_assert_cmpint (fb_rfm_layout_verify (&found, memory), ==, FB_RFM_ERROR_CHANGED);
  memory->close (memory);
}

static void
assert_left_alone (const char *bytes, gsize size, FbRfmError expected)
{
  const char *path = fb_scratch_path ("other");
  g_autofree char *after = NULL;
  gsize size_after;
  FbRfmMemory *memory;
  FbRfmLayout found;

  g_assert_true (g_file_set_contents (path, bytes, size, NULL));
  g_assert_cmpint (fb_rfm_map_for_manager (path, &layout, &memory), ==, expected);
  g_assert_cmpint (fb_rfm_map_for_node (path, 1, &found, &memory), !=, FB_RFM_OK);
  g_assert_true (g_file_get_contents (path, &after, &size_after, NULL));
  g_assert_cmpmem (after, size_after, bytes, size);
}

static void
test_foreign (void)
{
  static const char image[40000] = { [39999] = 1 };
  const char *pipe_path = fb_scratch_path ("pipe"), *absent = fb_scratch_path ("absent");
  FbRfmMemory *memory;
  FbRfmLayout found;

  assert_left_alone ("x", 1, FB_RFM_ERROR_FOREIGN);
  assert_left_alone (image, sizeof image, FB_RFM_ERROR_FOREIGN);
  assert_left_alone ("FLYB-RFM\2\0\0\0", 12, FB_RFM_ERROR_VERSION);

  g_assert_cmpint (mkfifo (pipe_path, 0600), ==, 0);
  g_assert_cmpint (fb_rfm_map_for_manager (pipe_path, &layout, &memory), ==, FB_RFM_ERROR_FOREIGN);
  g_assert_cmpint (fb_rfm_map_for_node (absent, 1, &found, &memory), ==, FB_RFM_ERROR_UNPREPARED);
  g_assert_cmpint (fb_rfm_map_for_manager (absent, &layout, &memory), ==, FB_RFM_ERROR_SYSTEM);
  g_assert_false (g_file_test (absent, G_FILE_TEST_EXISTS));
}

static void
test_shared_memory (void)
{
  g_autofree char *name = g_uuid_string_random ();
  Bench self = { name };

  start_manager (&self);
  start_peer (&self);
  g_assert_cmpint (shm_unlink (name), ==, 0);
  post (&self, 20, 1);
  assert_answer (&self, "obey 1", "20 1");
  assert_outcome (&self, FB_RFM_RECEIVED);
  tear_down (&self, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/rfm/commands/ways", Bench, NULL, set_up, test_ways, tear_down);
  g_test_add ("/rfm/commands/lost", Bench, NULL, set_up, test_lost, tear_down);
  g_test_add ("/rfm/commands/garbled", Bench, NULL, set_up, test_garbled, tear_down);
  g_test_add ("/rfm/commands/late", Bench, NULL, set_up, test_late, tear_down);
  g_test_add ("/rfm/commands/restart", Bench, NULL, set_up, test_commands_restart, tear_down);
  g_test_add ("/rfm/rings/full", Bench, NULL, set_up, test_full, tear_down);
  g_test_add ("/rfm/rings/restart", Bench, NULL, set_up, test_rings_restart, tear_down);
  g_test_add ("/rfm/rings/stream", Bench, NULL, set_up, test_stream, tear_down);
  g_test_add ("/rfm/memory/rubbish", Bench, NULL, set_up, test_rubbish, tear_down);
  g_test_add ("/rfm/memory/layout", Bench, NULL, set_up, test_layout, tear_down);
  g_test_add ("/rfm/memory/cut-short", Bench, NULL, set_up, test_cut_short, tear_down);
  g_test_add ("/rfm/memory/places", Bench, NULL, set_up, test_places, tear_down);
  g_test_add_func ("/rfm/memory/foreign", test_foreign);
  g_test_add_func ("/rfm/memory/shared", test_shared_memory);
  return g_test_run ();
}
