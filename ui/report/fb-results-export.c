#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-score-table.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "ui/common/fb-chooser.h"
#include "ui/report/fb-report.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkWidget *window;
  GFile *file;
  guint n_results;
} Job;

static void
finish (Job *self, const GError *error)
{
  g_autofree char *done = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Exported %u result", "Exported %u results", self->n_results),
      self->n_results);

  if (gtk_widget_get_realized (self->window))
    gtk_widget_activate_action (self->window, "win.toast", "s", error != NULL ? error->message : done);
  g_object_unref (self->window);
  g_object_unref (self->file);
  g_free (self);
  g_application_release (g_application_get_default ());
}

static void
on_written (GObject *file, GAsyncResult *result, gpointer job)
{
  g_autoptr (GError) error = NULL;

  fb_file_write_finish (result, &error);
  finish (job, error);
}

static void
on_answer (GObject *session, GAsyncResult *result, gpointer data)
{
  Job *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) results = fb_session_ask_finish (FB_SESSION (session), result, &error);
  g_autofree char *table = results != NULL ? fb_score_table_print (results) : NULL;
  g_autoptr (GBytes) bytes = table != NULL ? fb_csv_encode (table, NULL, &error) : NULL;

  if (bytes == NULL)
    {
      finish (self, error);
      return;
    }
  self->n_results = g_variant_n_children (results);
  fb_file_write_async (self->file, bytes, on_written, self);
}

static void
on_chosen (GtkWindow *window, GFile *file, gpointer session)
{
  Job *self = g_new (Job, 1);

  *self = (Job){ g_object_ref (GTK_WIDGET (window)), g_object_ref (file) };
  g_application_hold (g_application_get_default ());
  fb_session_ask (session, FB_ASK_RESULTS, NULL, NULL, on_answer, self);
}

void
fb_results_export (GtkWidget *parent, FbSession *session)
{
  g_autofree char *name = g_strdup_printf (_ ("%s results.csv"), fb_session_get_title (session));

  fb_choose_file (GTK_WINDOW (gtk_widget_get_root (parent)),
                  &(FbChoosing){ _ ("Export Results"), name, _ ("Tables"), { "csv" } }, on_chosen,
                  g_object_ref (session), g_object_unref);
}
