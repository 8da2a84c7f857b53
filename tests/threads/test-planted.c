/* ThreadSanitizer, as `./dev races` sets it up, finds a race, and none where GLib's locks keep order. */
#include <glib.h>

static GMutex lock;
static int count;

static gpointer
add (gpointer is_locked)
{
  if (is_locked)
    g_mutex_lock (&lock);
  count++;
  if (is_locked)
    g_mutex_unlock (&lock);
  return NULL;
}

static void
test_race (gconstpointer is_locked)
{
  if (g_test_subprocess ())
    {
      GThread *thread = g_thread_new ("add", add, (gpointer) is_locked);

      /* Not at the very same moment, which the sanitizer may miss. */
      g_usleep (100000);
      add ((gpointer) is_locked);
      g_thread_join (thread);
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  if (is_locked)
    g_test_trap_assert_passed ();
  else
    g_test_trap_assert_stderr ("*data race*count*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/planted/unlocked", NULL, test_race);
  g_test_add_data_func ("/planted/locked", &lock, test_race);
  return g_test_run ();
}
