/* A class of boiler units in real time on one site, each with a station that watches every named variable.
 * Usage: bench-class BOILER.fbs [PLANTS [SECONDS]] */
#include "engine/session/fb-engine.h"
#include "tests/classes/fb-class-station.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define PERIOD_MS 200

static double
get_wall_s (void)
{
  return (double) g_get_monotonic_time () / 1e6;
}

static double
get_processor_s (void)
{
  struct timespec time;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

static double
get_peak_mb (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss * 1024 / 1e6;
}

static GArray *
list_variables (const char *path)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FbRef));

  g_assert_true (fb_engine_run_file (engine, file, path, NULL));
  for (const FbItem *item = NULL; (item = fb_model_next (fb_engine_get_model (engine), item));)
    if (item->kind == FB_ITEM_VARIABLE)
      g_array_append_val (variables, ((FbRef){ item->id }));
  return variables;
}

static gboolean
ring (gpointer has_rung)
{
  *(gboolean *) has_rung = TRUE;
  return G_SOURCE_REMOVE;
}

static void
run_for (Station *teacher, guint seconds)
{
  double began_s = get_wall_s (), used_s = get_processor_s (), lag_s = 0, wall_s;
  g_autoptr (FbClassOverview) overview = NULL;
  guint64 overruns = 0;

  station_give (teacher, FB_CLASS_ALL, "run");
  while (get_wall_s () < began_s + seconds)
    {
      gboolean has_rung = FALSE;

      g_timeout_add (500, ring, &has_rung);
      WAIT_UNTIL (has_rung);
      fb_class_overview_free (station_survey (teacher));
    }
  wall_s = get_wall_s () - began_s;
  used_s = get_processor_s () - used_s;
  station_give (teacher, FB_CLASS_ALL, "freeze");
  overview = station_survey (teacher);
  for (guint i = 1; i <= overview->plants->len; i++)
    {
      const FbClassPlant *plant = get_plant (overview, i);

      overruns += plant->overruns;
      lag_s = MAX (lag_s, wall_s - (double) (plant->time_us - plant->score->start_us) / 1e6);
    }
  g_print ("%.0f s: %" G_GUINT64_FORMAT " overruns, the slowest plant %.2f s behind, %.0f %% of one core\n",
           wall_s, overruns, lag_s, 100 * used_s / wall_s);
}

static void
teach (FbSite *site, guint n_plants, guint seconds)
{
  g_autoptr (Station) teacher = station_new (site, "teacher", FB_INSTRUCTOR, FB_VISIT_STATION);
  g_autoptr (GPtrArray) stations = g_ptr_array_new_with_free_func ((GDestroyNotify) station_free);
  g_autoptr (GArray) variables = list_variables (fb_site_get_path (site));
  g_autoptr (GString) request = g_string_new ("('Lost-pump', [");
  double before_mb = get_peak_mb (), began_s = get_wall_s ();

  for (guint i = 0; i < n_plants; i++)
    g_string_append_printf (request, "%s('Crew %u', ['user%u'])", i > 0 ? ", " : "", i, i);
  station_ask (teacher, FB_ASK_CLASS_START, g_string_append (request, "])")->str);
  g_print ("%u boiler units, with %u values at each station: started in %.1f s\n", n_plants, variables->len,
           get_wall_s () - began_s);
  for (guint i = 0; i < n_plants; i++)
    {
      g_autofree char *name = g_strdup_printf ("user%u", i);
      Station *station = station_new (site, name, FB_OPERATOR, FB_VISIT_STATION);

      station_send (station, (FbRequest){ FB_REQUEST_SUBSCRIBE, .variables = g_array_ref (variables),
                                          .sampled = g_array_new (FALSE, FALSE, sizeof (FbRef)),
                                          .period_ms = PERIOD_MS });
      g_ptr_array_add (stations, station);
    }
  run_for (teacher, seconds);
  g_print ("Memory: %.0f MB at most, %.1f MB for each plant\n", get_peak_mb (),
           (get_peak_mb () - before_mb) / n_plants);
  began_s = get_wall_s ();
  station_ask (teacher, FB_ASK_CLASS_END, "()");
  g_print ("Ended in %.1f s\n", get_wall_s () - began_s);
}

int
main (int argc, char **argv)
{
  g_autofree char *script = NULL, *folder = NULL, *path = NULL;
  FbSite *site;

  if (argc < 2 || !g_file_get_contents (argv[1], &script, NULL, NULL) ||
      (folder = g_dir_make_tmp ("flyball-bench-XXXXXX", NULL)) == NULL)
    return 2;
  path = g_build_filename (folder, "Boiler.flyball", NULL);
  site = make_site (path, script);
  teach (site, argc > 2 ? (guint) strtoul (argv[2], NULL, 10) : 30,
         argc > 3 ? (guint) strtoul (argv[3], NULL, 10) : 60);
  fb_site_unref (site);
  fb_history_remove (path);
  g_unlink (path);
  return g_rmdir (folder) != 0;
}
