/* Loads a million rows of a historian's export: a date and time, and six columns with decimal commas. */
#include "engine/exchange/fb-recording.h"

#include <glib/gstdio.h>
#include <time.h>

#define N_ROWS 1000000
#define N_COLUMNS 6

static gsize
write_export (const char *path)
{
  g_autoptr (GString) text = g_string_new ("Time;A;B;C;D;E;F\r\n;%;°C;bar;t/h;m;MW\r\n");

  for (guint row = 0; row < N_ROWS; row++)
    {
      g_string_append_printf (text, "%02u.03.2024 %02u:%02u:%02u", 1 + row / 86400, row / 3600 % 24,
                              row / 60 % 60, row % 60);
      for (guint i = 0; i < N_COLUMNS; i++)
        g_string_append_printf (text, ";%u,%04u", (row / 100 + 97 * i) % 500, (row * 7919 + i) % 10000);
      g_string_append (text, "\r\n");
    }
  g_file_set_contents_full (path, text->str, (gssize) text->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  return text->len;
}

int
main (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "export.csv", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  gsize size = write_export (path);
  gint64 start_us = g_get_monotonic_time ();
  clock_t start = clock ();
  g_autoptr (FbRecording) recording = fb_recording_load (file, NULL, NULL, NULL);

  g_print ("%u rows, %.0f MB: %.2f s, and %.2f s of processor time\n",
           recording != NULL ? recording->n_rows : 0, (double) size / 1e6,
           (double) (g_get_monotonic_time () - start_us) / 1e6, (double) (clock () - start) / CLOCKS_PER_SEC);
  g_remove (path);
  g_rmdir (folder);
  return recording != NULL && recording->n_rows == N_ROWS ? 0 : 1;
}
