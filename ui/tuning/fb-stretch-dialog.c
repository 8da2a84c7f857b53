#include "ui/tuning/fb-stretch-dialog.h"

#include "ui/fb-question.h"
#include "ui/operate/fb-parts.h"
#include "ui/tuning/fb-form-parts.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbFitWindow *window;
  GtkWidget *form, *tags;
} Asking;

static gboolean
read_tags (const Asking *self, GArray *variables, GError **error)
{
  const FbModel *model = fb_session_get_model (fb_search_window_get_parts (self->window)->session);

  for (GtkWidget *row = gtk_widget_get_first_child (self->tags); row; row = gtk_widget_get_next_sibling (row))
    {
      g_autofree char *tag = fb_dup_field (row, "tag");
      FbRef variable;

      if (*tag == '\0')
        continue;
      if (!fb_model_resolve (model, tag, &variable, error))
        return FALSE;
      g_array_append_val (variables, variable);
    }
  return variables->len > 0 || fb_refuse (error, _ ("Choose a tag."));
}

static gboolean
read_stretch (const Asking *self, double *from_s, double *to_s, GError **error)
{
  return fb_read_field (self->form, "from", from_s, error) && fb_read_field (self->form, "to", to_s, error) &&
         ((*from_s >= 0 && *from_s < *to_s && *to_s * G_USEC_PER_SEC < (double) FB_MAX_TIME_US) ||
          fb_refuse (error, _ ("Give two times of the run, with the earlier one first.")));
}

static void
on_accepted (FbQuestion *question)
{
  const Asking *self = fb_question_get_data (question);
  const FbStatus *status = fb_session_get_status (fb_search_window_get_parts (self->window)->session);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autoptr (GError) error = NULL;
  double from_s = 0, to_s = (double) status->time_us / G_USEC_PER_SEC;

  if (!read_tags (self, variables, &error) || !read_stretch (self, &from_s, &to_s, &error))
    {
      fb_question_refuse (question, error->message);
      return;
    }
  fb_fit_window_read_history (self->window, (const FbRef *) variables->data, variables->len,
                              llround (from_s * G_USEC_PER_SEC), llround (to_s * G_USEC_PER_SEC));
  gtk_window_destroy (GTK_WINDOW (question));
}

static void
fill (GtkWidget *row, gpointer session)
{
  fb_add_tag_field (fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 0, NULL), "tag", _ ("Tag"), session,
                    FB_NAMES_TAGS);
}

void
fb_ask_stretch (FbFitWindow *window)
{
  Asking *self = g_new (Asking, 1);
  FbQuestion *question =
      fb_question_new (GTK_WINDOW (window), _ ("Stretch of History"), _ ("_Use"), self, g_free);
  GtkWidget *line;

  self->window = window;
  self->form = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 12, NULL);
  self->tags = fb_add_rows (self->form, "past", _ ("Inputs and Outputs"), _ ("Add a Tag"), FB_MAX_PENS, fill,
                            fb_search_window_get_parts (window)->session);
  fb_rows_add (self->tags);
  fb_rows_add (self->tags);
  line = fb_add_box (self->form, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  gtk_box_set_homogeneous (GTK_BOX (line), TRUE);
  fb_add_number_field (line, "from", _ ("From"), _ ("The start"));
  fb_add_number_field (line, "to", _ ("To"), _ ("Now"));

  fb_question_add (question, NULL, self->form);
  fb_question_add_hint (question, _ ("Times are of the run, such as 90s or 20min."));
  gtk_window_set_focus (GTK_WINDOW (question), fb_find_field (self->tags, "tag"));
  g_signal_connect (question, "accepted", G_CALLBACK (on_accepted), NULL);
  g_signal_connect_object (window, "unmap", G_CALLBACK (gtk_window_destroy), question, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (question));
}
