#include "ui/class/fb-class-watch.h"

#include "engine/sdk/fb-words.h"
#include "engine/session/fb-session-questions.h"

#include <glib/gi18n-lib.h>

#define QUICK_BEAT_MS 500
#define SLOW_BEAT_MS 2000
#define KEY "fb-class-watch"

struct _FbClassWatch
{
  GObject parent_instance;

  FbSession *session;
  FbClassOverview *overview, *last; /* they are the same while a class is under way */
  GCancellable *cancellable;
  gboolean is_shown, is_busy, is_stale;
  guint beat;
};

G_DEFINE_FINAL_TYPE (FbClassWatch, fb_class_watch, G_TYPE_OBJECT)

static guint changed_signal;

static void renew (FbClassWatch *self);

static void
on_beat (gpointer data)
{
  FB_CLASS_WATCH (data)->beat = 0;
  renew (data);
}

/* Takes @overview. */
static void
keep (FbClassWatch *self, FbClassOverview *overview)
{
  if (self->overview && self->overview != self->last)
    fb_class_overview_free (self->overview);
  self->overview = overview;
  if (overview && overview->phase != FB_CLASS_UNDER_WAY)
    return;
  g_clear_pointer (&self->last, fb_class_overview_free);
  self->last = overview;
}

/* With no class, and nobody else here to start one, it rests. */
static gboolean
may_change (FbClassWatch *self)
{
  return self->is_shown || (self->overview && self->overview->phase != FB_CLASS_NONE) ||
         fb_session_get_peers (self->session)->len > 0;
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);
  FbClassWatch *self = data;
  FbClassOverview *overview;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self->is_busy = FALSE;
  if (answer && (overview = fb_class_overview_from_variant (answer)))
    keep (self, overview);
  if (self->is_stale)
    renew (self);
  else if (may_change (self))
    self->beat = g_timeout_add_once (self->is_shown ? QUICK_BEAT_MS : SLOW_BEAT_MS, on_beat, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
renew (FbClassWatch *self)
{
  g_clear_handle_id (&self->beat, g_source_remove);
  self->is_stale = self->is_busy;
  if (self->is_busy)
    return;
  self->is_busy = TRUE;
  fb_session_ask (self->session, FB_ASK_CLASS, NULL, self->cancellable, on_answered, self);
}

FbClassWatch *
fb_class_watch_obtain (FbSession *session)
{
  FbClassWatch *self = g_object_get_data (G_OBJECT (session), KEY);

  if (self)
    return g_object_ref (self);
  self = g_object_new (FB_TYPE_CLASS_WATCH, NULL);
  self->session = g_object_ref (session);
  g_object_set_data (G_OBJECT (session), KEY, self);
  g_signal_connect_object (session, "rejoined", G_CALLBACK (renew), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "peers-changed", G_CALLBACK (renew), self, G_CONNECT_SWAPPED);
  renew (self);
  return self;
}

FbSession *
fb_class_watch_get_session (FbClassWatch *self)
{
  return self->session;
}

const FbClassOverview *
fb_class_watch_get_overview (FbClassWatch *self)
{
  return self->overview;
}

const FbClassOverview *
fb_class_watch_get_last (FbClassWatch *self)
{
  return self->last;
}

void
fb_class_watch_forget (FbClassWatch *self)
{
  if (self->last != self->overview)
    g_clear_pointer (&self->last, fb_class_overview_free);
  g_signal_emit (self, changed_signal, 0);
}

const FbClassPlant *
fb_class_watch_get_plant (FbClassWatch *self, guint number)
{
  return self->overview && number >= 1 && number <= self->overview->plants->len
             ? self->overview->plants->pdata[number - 1]
             : NULL;
}

gboolean
fb_class_watch_is_connected (FbClassWatch *self, const char *user)
{
  const GPtrArray *peers = fb_session_get_peers (self->session);
  const FbClassPlant *plant;

  for (guint i = 0; i < peers->len; i++)
    if (fb_same_name (((const FbPeer *) peers->pdata[i])->user->name, user))
      return TRUE;
  for (guint number = 1; (plant = fb_class_watch_get_plant (self, number)); number++)
    if (g_strv_contains ((const char *const *) plant->present, user))
      return TRUE;
  return fb_same_name (fb_session_get_user (self->session)->name, user);
}

gboolean
fb_class_watch_is_shown (FbClassWatch *self)
{
  return self->is_shown;
}

void
fb_class_watch_set_shown (FbClassWatch *self, gboolean is_shown)
{
  self->is_shown = is_shown;
  if (is_shown)
    renew (self);
  g_signal_emit (self, changed_signal, 0);
}

const char *
fb_class_watch_get_title (FbClassWatch *self, const FbClassOverview *overview)
{
  const FbItem *lesson = fb_model_find (fb_session_get_model (self->session), overview->lesson);

  return lesson && lesson->kind == FB_ITEM_LESSON ? fb_training_get_title (lesson) : overview->lesson;
}

/* ---- Orders ---- */

typedef struct
{
  FbClassWatch *watch;
  GtkWidget *from;
  FbClassDoneFunc done;
} Order;

/* The plants are alike, so the first reason mostly stands for all. */
static char *
dup_refusal (GVariant *answer)
{
  guint n = g_variant_is_of_type (answer, G_VARIANT_TYPE ("a(uss)")) ? g_variant_n_children (answer) : 0;
  const char *crew, *reason;

  if (n == 0)
    return NULL;
  g_variant_get_child (answer, 0, "(u&s&s)", NULL, &crew, &reason);
  return n == 1 ? g_strdup_printf (_ ("The plant of %s refused: %s"), crew, reason)
                : g_strdup_printf (_ ("%u plants refused. That of %s says: %s"), n, crew, reason);
}

static void
on_ordered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Order *order = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);
  g_autofree char *refusal = answer ? dup_refusal (answer) : g_strdup (error->message);
  GtkRoot *window = gtk_widget_get_root (order->from);

  renew (order->watch);
  if (window && gtk_widget_get_visible (GTK_WIDGET (window)))
    {
      if (order->done)
        order->done (order->from, refusal);
      else if (refusal)
        gtk_widget_activate_action (order->from, "win.toast", "s", refusal);
    }
  g_object_unref (order->from);
  g_object_unref (order->watch);
}

void
fb_class_watch_order (FbClassWatch *self, const char *kind, GVariant *request, gpointer from,
                      FbClassDoneFunc done)
{
  Order *order = g_new (Order, 1);

  *order = (Order){ g_object_ref (self), g_object_ref (from), done };
  fb_session_ask (self->session, kind, request, NULL, on_ordered, order);
}

static void
fb_class_watch_finalize (GObject *object)
{
  FbClassWatch *self = FB_CLASS_WATCH (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->beat, g_source_remove);
  keep (self, NULL);
  g_object_set_data (G_OBJECT (self->session), KEY, NULL);
  g_object_unref (self->cancellable);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_class_watch_parent_class)->finalize (object);
}

static void
fb_class_watch_class_init (FbClassWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_class_watch_finalize;
  changed_signal =
      g_signal_new ("changed", FB_TYPE_CLASS_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_class_watch_init (FbClassWatch *self)
{
  self->cancellable = g_cancellable_new ();
}
