#include "ui/why/fb-why.h"

#include "engine/sdk/fb-words.h"
#include "engine/session/fb-session-study.h"
#include "engine/study/fb-why-study.h"
#include "ui/common/fb-lists.h"
#include "ui/common/fb-windows.h"
#include "ui/why/fb-why-row.h"
#include "ui/why/fb-why-words.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

struct _FbWhyWindow
{
  AdwWindow parent_instance;

  GtkLabel *heading, *detail, *caution, *more;
  GtkListBox *chain, *candidates;
  GtkWidget *upstream;
  GtkSpinner *spinner;

  FbSession *session;
  FbRef subject;
  GCancellable *cancellable; /* of the question under way */
  guint branch;              /* that was asked about */
  gint64 asked_us;
};

G_DEFINE_FINAL_TYPE (FbWhyWindow, fb_why_window, ADW_TYPE_WINDOW)

/* Takes @text. */
static void
show_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
  g_free (text);
}

/* ---- The answer ---- */

static char *
tell_heading (const FbModel *model, const FbWhyLink *link)
{
  g_autofree char *value =
      fb_format_reading ((FbReading){ link->after }, link->type, *link->unit != '\0' ? link->unit : NULL);
  const FbItem *item = fb_model_get (model, link->block);

  if (link->kind == FB_WHY_ALARM)
    return g_strdup_printf (_ ("Why did %s come?"), link->tag);
  if (link->kind != FB_WHY_STEADY)
    return g_strdup_printf (_ ("Why is %s %s?"), link->tag, value);
  return g_strdup_printf (item != NULL && item->kind == FB_ITEM_ALARM && link->after == 0
                              ? _ ("%s has not come")
                              : _ ("%s has not changed"),
                          link->tag);
}

/* A change with no cause below it is one of equipment. */
static gboolean
reaches_process (const FbWhy *why)
{
  for (guint i = 0; i < why->links->len; i++)
    {
      const FbWhyLink *link = &g_array_index (why->links, FbWhyLink, i);

      if (link->kind == FB_WHY_PROCESS ||
          (link->kind == FB_WHY_CHANGE && (i + 1 == why->links->len || link[1].depth <= link->depth)))
        return TRUE;
    }
  return FALSE;
}

static void
show_answer (FbWhyWindow *self, const FbWhy *why)
{
  const FbWhyLink *first = &g_array_index (why->links, FbWhyLink, 0);
  g_autofree char *now = fb_format_clock (why->now_us, 1);
  guint n_more = why->n_more_candidates;

  self->asked_us = why->now_us;
  show_text (self->heading, tell_heading (fb_session_get_model (self->session), first));
  show_text (
      self->detail,
      g_strdup_printf (first->kind == FB_WHY_ALARM && first->after == 0
                           ? _ ("Asked at %s, when it had cleared. Click a line to see its block, or a "
                                "time to go there.")
                           : _ ("Asked at %s. Click a line to see its block, or a time to go there."),
                       now));
  fb_why_fill_chain (self->chain, why->links);
  fb_why_fill_candidates (self->candidates, why->candidates);
  show_text (
      self->caution,
      g_strdup (why->candidates->len > 0
                    ? _ ("The chain cannot be followed through the process. These were done upstream of "
                         "it, nearest first. They are only candidates: any of them, or none, may be the "
                         "cause.")
                    : _ ("The chain cannot be followed through the process, and nothing else was done "
                         "upstream of it in this run.")));
  show_text (self->more, n_more > 0
                             ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u older one is left out.",
                                                             "%u older ones are left out.", n_more),
                                                n_more)
                             : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->chain), TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->candidates), why->candidates->len > 0);
  gtk_widget_set_visible (self->upstream, why->candidates->len > 0 || reaches_process (why));
}

static void
on_progress (GVariant *progress, gpointer data)
{
  g_autofree char *time = fb_format_clock (g_variant_get_int64 (progress), 0);

  if (gtk_spinner_get_spinning (FB_WHY_WINDOW (data)->spinner))
    show_text (FB_WHY_WINDOW (data)->detail, g_strdup_printf (_ ("Looking back to %s…"), time));
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbWhyWindow) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_study_finish (FB_SESSION (session), result, &error);
  g_autoptr (FbWhy) why = answer != NULL ? fb_why_decode (answer) : NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  gtk_spinner_stop (self->spinner);
  if (why != NULL)
    show_answer (self, why);
  else
    show_text (self->detail, g_strdup (error->message));
}

static void
ask (FbWhyWindow *self)
{
  char *tag = fb_model_dup_tag (fb_session_get_model (self->session), self->subject);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  fb_empty_list (self->chain);
  fb_empty_list (self->candidates);
  gtk_widget_set_visible (GTK_WIDGET (self->chain), FALSE);
  gtk_widget_set_visible (self->upstream, FALSE);
  gtk_spinner_set_spinning (self->spinner, tag != NULL);
  show_text (self->detail,
             g_strdup (tag != NULL ? _ ("Looking back…")
                                   : _ ("It is no longer in the model. Ask about another tag.")));
  if (tag == NULL)
    return;
  self->cancellable = g_cancellable_new ();
  self->branch = fb_session_get_status (self->session)->branch;
  fb_session_study (self->session, FB_STUDY_WHY, g_variant_new_string (tag), self->cancellable, on_progress,
                    on_answered, g_object_ref (self));
  show_text (self->heading, tag);
}

/* ---- Actions ---- */

static GtkWidget *
get_parent (GtkWidget *self)
{
  return GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));
}

static void
activate_show_item (GtkWidget *self, const char *name, GVariant *id)
{
  gtk_widget_activate_action (get_parent (self), "win.show-workspace", "s", "model");
  gtk_widget_activate_action_variant (get_parent (self), "win.show-item", id);
}

static void
activate_seek (GtkWidget *widget, const char *name, GVariant *time_us)
{
  FbWhyWindow *self = FB_WHY_WINDOW (widget);
  char time[FB_NUMBER_SIZE];
  g_autofree char *command = g_strdup_printf (
      "seek %s branch=%u", fb_format_duration (time, MIN (g_variant_get_int64 (time_us), self->asked_us)),
      self->branch);

  gtk_widget_activate_action (get_parent (widget), "win.submit", "s", command);
}

static void
activate_ask (GtkWidget *widget, const char *name, GVariant *tag)
{
  FbWhyWindow *self = FB_WHY_WINDOW (widget);

  if (!fb_model_resolve (fb_session_get_model (self->session), g_variant_get_string (tag, NULL),
                         &self->subject, NULL))
    self->subject = (FbRef){ 0 };
  ask (self);
}

/* ---- The type ---- */

/* The question holds a reference, so a window that has been closed is not yet disposed of. */
static void
fb_why_window_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (FB_WHY_WINDOW (widget)->cancellable);
  GTK_WIDGET_CLASS (fb_why_window_parent_class)->unrealize (widget);
}

static void
fb_why_window_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_WHY_WINDOW);
  G_OBJECT_CLASS (fb_why_window_parent_class)->dispose (object);
}

static void
fb_why_window_finalize (GObject *object)
{
  g_clear_object (&FB_WHY_WINDOW (object)->session);
  g_clear_object (&FB_WHY_WINDOW (object)->cancellable);
  G_OBJECT_CLASS (fb_why_window_parent_class)->finalize (object);
}

static void
fb_why_window_class_init (FbWhyWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_why_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_why_window_finalize;
  widget_class->unrealize = fb_why_window_unrealize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_install_action (widget_class, "why.show-item", "u", activate_show_item);
  gtk_widget_class_install_action (widget_class, "why.seek", "x", activate_seek);
  gtk_widget_class_install_action (widget_class, "why.ask", "s", activate_ask);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/why/fb-why.ui");
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, detail);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, caution);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, more);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, chain);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, candidates);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, upstream);
  gtk_widget_class_bind_template_child (widget_class, FbWhyWindow, spinner);
  gtk_widget_class_bind_template_callback (widget_class, ask);
}

static void
fb_why_window_init (FbWhyWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
fb_why_present (GtkWidget *parent, FbSession *session, FbRef variable_or_alarm)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (parent));
  FbWhyWindow *self = fb_find_transient (window, FB_TYPE_WHY_WINDOW);

  if (self == NULL)
    self = g_object_new (FB_TYPE_WHY_WINDOW, "transient-for", window, NULL);
  g_set_object (&self->session, session);
  self->subject = variable_or_alarm;
  ask (self);
  gtk_window_present (GTK_WINDOW (self));
}
