#include "engine/language/fb-language.h"
#include "ui/fb-application.h"
#include "ui/fb-user-state.h"

#include <glib/gi18n-lib.h>
#include <signal.h>

int
main (int argc, char **argv)
{
  g_autoptr (FbApplication) application = NULL;
  g_autofree char *language = fb_user_state_read_language ();

  (void) signal (SIGXFSZ, SIG_IGN); /* so that a limit on the size of files is like a full disk */
  fb_language_start (language);
  gtk_disable_setlocale ();
  g_set_application_name (_ ("Flyball"));

  application = fb_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
