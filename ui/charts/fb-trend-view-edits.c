/* The commands with which a trend view changes the model. Each is made only when the model has all earlier
 * edits, since it names the trend and may list all its pens. */
#include "engine/commands/fb-quote.h"
#include "ui/charts/fb-trend-view-private.h"
#include "ui/fb-question.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbTrendView *view;
  FbId trend;
  const char *key;
  GStrv words;
  char *made; /* the name of the trend that it makes */
} Request;

static void
on_submitted (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autofree Request *request = user_data;
  g_autoptr (FbTrendView) self = request->view;
  g_auto (GStrv) words = request->words;
  g_autofree char *made = request->made;
  g_autoptr (GError) error = NULL;
  const FbItem *trend =
      made != NULL ? fb_model_find (fb_session_get_model (FB_SESSION (session)), made) : NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
  else if (trend != NULL && self->session != NULL)
    fb_trend_view_set_trend (self, trend->id);
}

static void
submit (FbTrendView *self, FbBuildFunc build, const char *key, const char *const *words)
{
  Request request = { self, self->trend, key };

  if (!(self->flags & FB_TREND_VIEW_EDITS))
    return;
  request.words = g_strdupv ((char **) words);
  g_object_ref (self);
  fb_session_submit_built (self->session, build, FB_SUBMIT_NONE, on_submitted,
                           g_memdup2 (&request, sizeof request));
}

static char *
build_new (const FbModel *model, gpointer user_data, GError **error)
{
  Request *request = user_data;
  GString *command = g_string_new ("trend ");

  request->made = fb_model_make_name (model, g_strcmp0 (request->key, "bars") == 0 ? "Bars" : "Trend");
  g_string_append (command, request->made);
  for (int i = 0; request->words[i] != NULL; i++)
    fb_append_word (g_string_append_c (command, ' '), request->words[i]);
  if (request->key != NULL)
    fb_append_text (command, "chart", request->key);
  return g_string_free (command, FALSE);
}

void
fb_trend_view_create (FbTrendView *self, const char *const *tags, const char *chart)
{
  submit (self, build_new, g_str_equal (chart, "trend") ? NULL : g_intern_string (chart), tags);
}

static char *
build_pens (const FbModel *model, const FbItem *trend, const char *tag, gboolean add, GError **error)
{
  g_autoptr (GString) command = g_string_new ("trend ");
  gboolean is_present = FALSE;
  FbRef variable;

  if (trend == NULL || !fb_model_resolve (model, tag, &variable, error))
    return NULL;

  g_string_append (command, trend->name);
  for (int i = 0; i < trend->n_bindings; i++)
    {
      g_autofree char *other = fb_model_dup_tag (model, trend->bindings[i].to);

      if (fb_ref_equal (trend->bindings[i].to, variable))
        is_present = TRUE;
      else
        g_string_append_printf (command, " %s", other);
    }
  if (add)
    fb_append_word (g_string_append_c (command, ' '), tag);
  return is_present != add ? g_strdup (command->str) : NULL;
}

/* An earlier command may have made the trend that is now shown. */
static char *
build_add (const FbModel *model, gpointer user_data, GError **error)
{
  const Request *request = user_data;
  const FbItem *trend = fb_model_get (model, request->view->trend);

  return trend != NULL ? build_pens (model, trend, request->words[0], TRUE, error)
                       : build_new (model, user_data, error);
}

/* The pens that are shown and one more, in no stored trend. The oldest makes room. */
static void
show_also (FbTrendView *self, const char *tag)
{
  int n_shown = fb_pens_count (self->pens), n = 0;
  FbRef variables[FB_MAX_PENS], added;

  if (!fb_model_resolve (fb_session_get_model (self->session), tag, &added, NULL))
    return;
  for (int i = n_shown == FB_MAX_PENS; i < n_shown; i++)
    if (!fb_ref_equal (fb_pens_get_variables (self->pens)[i], added))
      variables[n++] = fb_pens_get_variables (self->pens)[i];
  variables[n++] = added;
  fb_trend_view_set_variables (self, variables, n, self->span_us);
}

void
fb_trend_view_add_tag (FbTrendView *self, const char *tag)
{
  if (!(self->flags & FB_TREND_VIEW_EDITS))
    show_also (self, tag);
  else
    submit (self, build_add, NULL, (const char *[]){ tag, NULL });
}

static char *
build_remove (const FbModel *model, gpointer user_data, GError **error)
{
  const Request *request = user_data;

  return build_pens (model, fb_model_get (model, request->trend), request->words[0], FALSE, error);
}

void
fb_trend_view_remove_tag (FbTrendView *self, const char *tag)
{
  submit (self, build_remove, NULL, (const char *[]){ tag, NULL });
}

static char *
build_store (const FbModel *model, gpointer user_data, GError **error)
{
  const Request *request = user_data;
  const FbItem *trend = fb_model_get (model, request->trend);

  return trend != NULL ? g_strdup_printf ("edit %s %s=%s", trend->name, request->key, request->words[0])
                       : NULL;
}

void
fb_trend_view_store (FbTrendView *self, const char *key, const char *value)
{
  submit (self, build_store, key, (const char *[]){ value, NULL });
}

static char *
build_delete (const FbModel *model, gpointer user_data, GError **error)
{
  const FbItem *trend = fb_model_get (model, ((const Request *) user_data)->trend);

  return trend != NULL ? g_strconcat ("delete ", trend->name, NULL) : NULL;
}

void
fb_trend_view_delete (FbTrendView *self)
{
  submit (self, build_delete, NULL, NULL);
}

typedef struct
{
  FbId trend;
  GtkEditable *entry;
} Renaming;

static char *
build_rename (const FbModel *model, gpointer user_data, GError **error)
{
  const Renaming *renaming = user_data;
  const FbItem *trend = fb_model_get (model, renaming->trend);
  g_autofree char *name = fb_question_dup_answer (renaming->entry);
  GString *command;

  if (trend == NULL || g_str_equal (name, trend->name))
    return NULL;
  command = g_string_new ("rename ");
  g_string_append_printf (command, "%s ", trend->name);
  fb_append_word (command, name);
  return g_string_free (command, FALSE);
}

void
fb_trend_view_rename (FbTrendView *self)
{
  Renaming *renaming = g_new0 (Renaming, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                          _ ("Rename Trend"), _ ("_Rename"), renaming, g_free);

  renaming->trend = self->trend;
  renaming->entry = fb_question_add_entry (question, _ ("Name"), fb_trend_view_get_title (self));
  fb_question_submit (question, self->session, build_rename);
  gtk_window_present (GTK_WINDOW (question));
}
