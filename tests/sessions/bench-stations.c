/* Many stations at one server, and a very large merge. Both ends are in this process. See
 * docs/performance.md. */
#include "tests/engine/fb-timing.h"
#include "tests/sessions/fb-served.h"

#include <sys/resource.h>

#define N_STATIONS 50
#define N_VALUES 2000
#define N_SOURCES 10000
#define N_WRITES 500
#define WRITE_EVERY_MS 40
#define N_MERGED 100000

static double
now_ms (void)
{
  return (double) g_get_monotonic_time () / 1000;
}

static double
processor_ms (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

static void
count (gpointer n)
{
  ++*(guint *) n;
}

static FbWatch *
watch_share (FbSession *station, guint index, guint *n_updates)
{
  FbWatch *watch = fb_session_watch (station, count, NULL, n_updates);
  FbRef variables[N_VALUES + 1] = { fb_resolve (station, "U") };

  for (guint i = 0; i < N_VALUES; i++)
    {
      g_autofree char *tag = g_strdup_printf ("S%u.out", (index * 199 + i) % N_SOURCES);

      variables[i + 1] = fb_resolve (station, tag);
    }
  fb_watch_set_variables (watch, variables, G_N_ELEMENTS (variables));
  return watch;
}

static void
measure_stations (void)
{
  g_autoptr (GString) script = g_string_new ("option step=50ms\nvar U flags=operator\n");
  g_autoptr (FbServed) served = NULL;
  FbSession *stations[N_STATIONS];
  FbWatch *watches[N_STATIONS];
  double delays[N_WRITES], began_ms, used_ms;
  guint n_updates = 0;

  for (guint i = 0; i < N_SOURCES; i++)
    g_string_append_printf (script, "module S%u Integrator in=%u\n", i, i + 1);
  served = fb_served_new (fb_open_local ("a.flyball", script->str, NULL));
  for (guint i = 0; i < N_STATIONS; i++)
    {
      g_autofree char *name = g_strdup_printf ("operator%u", i);

      stations[i] = fb_served_join (served, NULL, name, FB_OPERATOR);
      watches[i] = watch_share (stations[i], i, &n_updates);
      fb_submit (stations[i], "");
    }

  fb_submit (served->host, "run");
  n_updates = 0;
  began_ms = now_ms ();
  used_ms = processor_ms ();
  for (guint i = 0; i < N_WRITES; i++)
    {
      FbSession *station = stations[i * 7 % N_STATIONS];
      g_autofree char *text = g_strdup_printf ("write U %u", i + 1);
      guint n_rung = 0;

      g_timeout_add_once (WRITE_EVERY_MS, count, &n_rung);
      delays[i] = now_ms ();
      fb_submit (station, text);
      delays[i] = now_ms () - delays[i];
      g_assert_cmpfloat (fb_session_read (station, fb_resolve (station, "U")).value, ==, i + 1);
      WAIT_UNTIL (n_rung > 0);
    }
  qsort (delays, N_WRITES, sizeof *delays, fb_compare_doubles);
  g_print ("%d stations, each with %d changing values, for %.0f s\n", N_STATIONS, N_VALUES,
           (now_ms () - began_ms) / 1000);
  g_print ("  updates a second, at each:  %.1f\n", n_updates * 1000.0 / N_STATIONS / (now_ms () - began_ms));
  g_print ("  a write is seen back in:    %.1f ms (median), %.1f ms (99th percentile; the target is 50), "
           "%.1f ms (worst)\n",
           delays[N_WRITES / 2], delays[N_WRITES * 99 / 100], delays[N_WRITES - 1]);
  g_print ("  overruns:                   %lu\n", (gulong) fb_session_get_status (served->host)->overruns);
  g_print ("  load, of server and stations: %.0f %% of one core\n",
           100 * (processor_ms () - used_ms) / (now_ms () - began_ms));
  for (guint i = 0; i < N_STATIONS; i++)
    {
      fb_watch_free (watches[i]);
      g_object_unref (stations[i]);
    }
}

static double
time_merge (FbSession *session, const char *text)
{
  double began_ms = now_ms ();

  fb_submit (session, text);
  return now_ms () - began_ms;
}

static void
measure_merge (void)
{
  g_autoptr (GString) part = g_string_new ("module M0 Sine\n");
  g_autoptr (FbSession) local = fb_open_local ("a.flyball", "", NULL);
  g_autoptr (FbServed) served = fb_served_new (fb_open_local ("b.flyball", "", NULL));
  g_autoptr (FbSession) station = fb_served_join (served, NULL, "ann", FB_ENGINEER);
  g_autoptr (FbSession) latecomer = NULL;
  double local_ms, remote_ms, began_ms;

  for (guint i = 1; i < N_MERGED; i++)
    g_string_append_printf (part, "module M%u Lag in=M%u.out pos=%u,%u desc=\"Stage %u of the line\"\n", i,
                            i - 1, i % 300 * 160, i / 300 * 100, i);
  local_ms = time_merge (local, part->str);
  remote_ms = time_merge (station, part->str);
  began_ms = now_ms ();
  latecomer = fb_served_join (served, NULL, "bob", FB_ENGINEER);
  g_print ("A merge of %d modules, %.1f MB of text\n", N_MERGED, (double) part->len / 1e6);
  g_print ("  locally %.0f ms, from a station %.0f ms; a station then joins in %.0f ms\n", local_ms,
           remote_ms, now_ms () - began_ms);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stations", measure_stations);
  g_test_add_func ("/merge", measure_merge);
  return g_test_run ();
}
