/* The way of an entry from a form to the engine, and of the answer back. */
#include "ui/inspector/fb-form-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GPtrArray *fields; /* that wait for the answer; the one that was committed comes first */
  GArray *requests;  /* of FbFieldRequest */
  GArray *ids;       /* of FbId; one 0 for the model's settings */
  FbId instance;
  FbSession *session;
  GtkWidget *window; /* weak */
} Submission;

/* Names are looked up only now, when the model has all earlier edits. */
static char *
build (const FbModel *model, gpointer data, GError **error)
{
  Submission *submission = data;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < submission->ids->len; i++)
    {
      FbId id = g_array_index (submission->ids, FbId, i);
      const FbItem *item = fb_model_get (model, id);
      g_autoptr (GString) lines = g_string_new (NULL);

      for (guint r = 0; r < submission->requests->len && (item || id == 0); r++)
        {
          const FbFieldRequest *request = &g_array_index (submission->requests, FbFieldRequest, r);
          FbEntry entry = {
            model, item, request->key, request->text, submission->instance, submission->session
          };

          if (item && (request->spared & 1u << item->kind))
            continue;
          if (!request->command (lines, &entry, error))
            return NULL;
        }
      if (lines->len > 0)
        g_string_append_printf (text, "%s\n", lines->str);
    }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

/* The user typed in a field, and has seen no lines. */
static char *
dup_reason (const GError *error)
{
  const char *digits = error ? strpbrk (error->message, "0123456789") : NULL;
  g_autofree char *prefix =
      digits ? g_strdup_printf (_ ("Line %d: "), (int) g_ascii_strtoll (digits, NULL, 10)) : NULL;

  if (!error)
    return NULL;
  return g_strdup (error->message +
                   (prefix && g_str_has_prefix (error->message, prefix) ? strlen (prefix) : 0));
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Submission *submission = data;
  g_autoptr (GPtrArray) fields = submission->fields;
  g_autoptr (GError) error = NULL;
  g_autofree char *reason = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  reason = dup_reason (error);
  for (guint i = 0; i < fields->len; i++)
    if (i == 0 || !reason)
      fb_field_settle (fields->pdata[i], reason);

  /* A click on another block commits the entry and takes its field away. */
  if (reason && submission->window && (fields->len == 0 || !gtk_widget_get_root (fields->pdata[0])))
    gtk_widget_activate_action (submission->window, "win.toast", "s", reason);

  g_clear_weak_pointer (&submission->window);
  g_array_unref (submission->requests);
  g_array_unref (submission->ids);
  g_object_unref (submission->session);
}

static void
clear_request (gpointer data)
{
  FbFieldRequest *request = data;

  g_free (request->key);
  g_free (request->text);
}

static Submission *
submission_new (FbForm *self, FbFieldRequest first)
{
  Submission *submission = g_new0 (Submission, 1);

  submission->fields = g_ptr_array_new_with_free_func (g_object_unref);
  submission->requests = g_array_new (FALSE, FALSE, sizeof (FbFieldRequest));
  g_array_set_clear_func (submission->requests, clear_request);
  g_array_append_val (submission->requests, first);

  submission->ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  if (first.subject || self->ids->len == 0)
    g_array_append_val (submission->ids, first.subject);
  else
    g_array_append_vals (submission->ids, self->ids->data, self->ids->len);
  submission->instance = self->instance;
  submission->session = g_object_ref (self->session);
  g_set_weak_pointer (&submission->window, (GtkWidget *) gtk_widget_get_root (GTK_WIDGET (self)));
  return submission;
}

/* The field after @field, or with NULL the first. */
static FbField *
next_field (FbForm *self, FbField *field)
{
  GtkWidget *row = field ? gtk_widget_get_next_sibling (GTK_WIDGET (field))
                         : gtk_widget_get_first_child (GTK_WIDGET (self));

  while (row && !FB_IS_FIELD (row))
    row = gtk_widget_get_next_sibling (row);
  return (FbField *) row;
}

void
fb_form_commit (FbForm *self, FbField *field)
{
  Submission *submission = submission_new (self, fb_field_send (field));

  g_ptr_array_add (submission->fields, g_object_ref (field));
  for (FbField *other = NULL; fb_field_waits_for_others (field) && (other = next_field (self, other));)
    if (other != field && fb_field_waits_for_others (other))
      {
        FbFieldRequest request = fb_field_send (other);

        g_array_append_val (submission->requests, request);
        g_ptr_array_add (submission->fields, g_object_ref (other));
      }
  fb_session_submit_built (self->session, build, FB_SUBMIT_NONE, on_answered, submission);
}

void
fb_form_expose (FbForm *self, FbField *field)
{
  fb_session_submit_built (self->session, build, FB_SUBMIT_NONE, on_answered,
                           submission_new (self, fb_field_dup_exposure (field)));
}

void
fb_form_flush (FbForm *self)
{
  for (FbField *field = NULL; (field = next_field (self, field));)
    fb_field_flush (field);
}

/* A draft is kept on the session, under this key. */
static char *
dup_draft_key (FbForm *self, FbField *field)
{
  return g_strdup_printf ("fb-draft %u %s", g_array_index (self->ids, FbId, 0),
                          gtk_widget_get_name (GTK_WIDGET (field)));
}

void
fb_form_leave (FbForm *self)
{
  gboolean mistaken = FALSE;

  if (self->typing_timeout)
    fb_form_refresh (self);
  for (FbField *field = NULL; self->ids->len == 1 && (field = next_field (self, field));)
    mistaken |= fb_field_is_refused (field);

  for (FbField *field = NULL; mistaken && (field = next_field (self, field));)
    if (fb_field_waits_for_others (field))
      {
        g_autofree char *key = dup_draft_key (self, field);

        g_object_set_data_full (G_OBJECT (self->session), key, fb_field_dup_typed (field), g_free);
      }
  fb_form_flush (self);
}

void
fb_form_restore_draft (FbForm *self, FbField *field)
{
  g_autofree char *key = self->ids->len == 1 ? dup_draft_key (self, field) : NULL;
  g_autofree char *draft = key ? g_object_steal_data (G_OBJECT (self->session), key) : NULL;

  if (draft)
    fb_field_type (field, draft);
}
