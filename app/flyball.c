#include "ui/fb-application.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>

int
main (int argc, char **argv)
{
  g_autoptr (FbApplication) application = NULL;

  (void) signal (SIGXFSZ, SIG_IGN); /* so that a limit on the size of files is like a full disk */
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, FB_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Flyball"));

  application = fb_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
