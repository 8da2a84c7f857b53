#include "ui/fb-paste-dialog.h"

#include "engine/commands/fb-clip.h"
#include "engine/sdk/fb-words.h"
#include "ui/fb-question.h"

#include <glib/gi18n-lib.h>

#define MOST_SHOWN 100

typedef struct
{
  FbSurface *surface;
  FbId into;
  char *clip;
  GtkEditable *find, *replace;
  GtkLabel *preview;
} Pasting;

static void
pasting_free (gpointer data)
{
  Pasting *self = data;

  g_object_unref (self->surface);
  g_free (self->clip);
  g_free (self);
}

/* Returns: (transfer full) (nullable): the names that pasting would make. */
static GStrv
list_names (const Pasting *self, const char *find, const char *replace, GError **error)
{
  const FbModel *model = fb_session_get_model (fb_surface_get_session (self->surface));
  FbPasting pasting = { self->into, .find = find, .replace = replace };
  GStrv names = NULL;

  g_free (fb_clip_paste (model, self->clip, &pasting, &names, error));
  return names;
}

static void
show_preview (FbQuestion *question)
{
  Pasting *self = fb_question_get_data (question);
  g_autofree char *find = fb_question_dup_answer (self->find);
  g_autofree char *replace = fb_question_dup_answer (self->replace);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = list_names (self, find, replace, &error);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n = names ? g_strv_length (names) : 0;

  for (guint i = 0; i < MIN (n, MOST_SHOWN); i++)
    g_string_append (g_string_append (text, i > 0 ? "\n" : ""), fb_name_get_local (names[i]));
  if (n > MOST_SHOWN)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("and %u more"), n - MOST_SHOWN);
  gtk_label_set_text (self->preview, text->str);
  fb_question_refuse (question, error ? error->message : NULL);
}

static void
on_accepted (FbQuestion *question)
{
  Pasting *self = fb_question_get_data (question);
  g_autofree char *find = fb_question_dup_answer (self->find);
  g_autofree char *replace = fb_question_dup_answer (self->replace);
  g_autofree char *sample = g_strconcat ("A", replace, NULL);

  if (!fb_is_name (sample))
    {
      g_autofree char *reason =
          g_strdup_printf (_ ("“%s” cannot be part of a name. Use letters, digits, _ and -."), replace);

      fb_question_refuse (question, reason);
      return;
    }
  fb_surface_paste (self->surface, find, replace);
  gtk_window_destroy (GTK_WINDOW (question));
}

static void
present (Pasting *self)
{
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->surface))),
                                          _ ("Paste with Replace"), _ ("_Paste"), self, pasting_free);

  self->find = fb_question_add_entry (question, _ ("Find"), NULL);
  self->replace = fb_question_add_entry (question, _ ("Replace With"), NULL);
  self->preview = g_object_new (GTK_TYPE_LABEL, "name", "preview", "xalign", 0.0, "yalign", 0.0, "ellipsize",
                                PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 40, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->preview), "table");
  fb_question_add_hint (question,
                        _ ("It is replaced in every name and tag, such as PUMP-A with PUMP-B. These "
                           "will be made:"));
  fb_question_add (question, NULL,
                   g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "has-frame",
                                 TRUE, "min-content-height", 160, "child", self->preview, NULL));
  g_signal_connect_swapped (self->find, "changed", G_CALLBACK (show_preview), question);
  g_signal_connect_swapped (self->replace, "changed", G_CALLBACK (show_preview), question);
  g_signal_connect (question, "accepted", G_CALLBACK (on_accepted), NULL);
  show_preview (question);
  gtk_window_present (GTK_WINDOW (question));
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  Pasting *self = data;
  gboolean is_open = fb_surface_get_session (self->surface) != NULL;
  g_auto (GStrv) names = NULL;

  self->clip = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  names = is_open && self->clip ? list_names (self, NULL, NULL, NULL) : NULL;
  if (names && names[0])
    {
      present (self);
      return;
    }
  if (is_open)
    gtk_widget_activate_action (GTK_WIDGET (self->surface), "win.toast", "s",
                                _ ("There is nothing to paste here. Copy some blocks or instruments first."));
  pasting_free (self);
}

void
fb_ask_paste_replacing (FbSurface *surface, FbId into)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (surface)), NULL, on_clipboard_read,
                                 g_memdup2 (&(Pasting){ g_object_ref (surface), into }, sizeof (Pasting)));
}
