/* A command of the user's own, to one peer or to all. */
#include "canvas/fb-access.h"
#include "engine/links/fb-link-port.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-ask-links.h"
#include "engine/session/fb-session-questions.h"
#include "ui/links/fb-link-activity.h"
#include "ui/links/fb-link-fields.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_LINK_SENDER (fb_link_sender_get_type ())
G_DECLARE_FINAL_TYPE (FbLinkSender, fb_link_sender, FB, LINK_SENDER, GtkBox)

struct _FbLinkSender
{
  GtkBox parent_instance;

  GtkWidget *line, *peers, *code, *parameters, *remark;
  GtkStringList *names; /* all, and then each peer */

  FbLinkMonitor *monitor; /* NULL once disposed */
  FbId link;
};

G_DEFINE_FINAL_TYPE (FbLinkSender, fb_link_sender, GTK_TYPE_BOX)

static void
say (FbLinkSender *self, const char *text, gboolean is_refusal)
{
  fb_show_remark (self->remark, text);
  fb_set_style (self->remark, "error", is_refusal);
}

static gboolean
read_number (const FbLinkKey *key, const char *typed, double *number, GError **error)
{
  g_autofree char *word = fb_link_key_read_entry (key, typed, error);

  if (word && !*word)
    return fb_refuse (error, _ ("Fill in “%s”."), _ (key->title));
  return word && fb_link_key_read (key, word, number, error);
}

static GVariant *
make_request (FbLinkSender *self, GError **error)
{
  static const FbLinkKey code_key = { "command",           N_ ("Command"), NULL,
                                      FB_LINK_KEY_INTEGER, .least = 1,     .most = G_MAXUINT8 };
  static const FbLinkKey parameter_key = { "parameter", N_ ("Parameters"), NULL, FB_LINK_KEY_NUMBER };
  g_auto (GStrv) words = g_strsplit (gtk_editable_get_text (GTK_EDITABLE (self->parameters)), " ", -1);
  guint chosen = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->peers)), n = 0;
  double code = 0, parameters[FB_MAX_CONTROL_PARAMETERS];

  if (!read_number (&code_key, gtk_editable_get_text (GTK_EDITABLE (self->code)), &code, error))
    return NULL;
  for (guint i = 0; words[i]; i++)
    {
      if (*words[i] && n == FB_MAX_CONTROL_PARAMETERS)
        {
          fb_refuse (error, _ ("A command takes %d parameters at most."), FB_MAX_CONTROL_PARAMETERS);
          return NULL;
        }
      if (*words[i] && !read_number (&parameter_key, words[i], &parameters[n++], error))
        return NULL;
    }
  return g_variant_new ("(uuu@ad)", self->link, chosen > 0 ? chosen - 1 : FB_ALL_PEERS, (guint) code,
                        g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, parameters, n, sizeof (double)));
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbLinkSender) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);

  if (self->monitor)
    say (self, answer ? _ ("It was sent. The counts show whether it arrived.") : error->message, !answer);
}

static void
send (FbLinkSender *self)
{
  g_autoptr (GError) error = NULL;
  GVariant *request = make_request (self, &error);

  say (self, error ? error->message : NULL, TRUE);
  if (request)
    fb_session_ask (fb_link_monitor_get_session (self->monitor), FB_ASK_LINK_CONTROL, request, NULL,
                    on_answered, g_object_ref (self));
}

/* The list is left alone while it is right, since it may be open. */
static void
update (FbLinkSender *self)
{
  const FbLinkStatus *status = fb_link_monitor_find (self->monitor, self->link);
  guint n = status ? status->peers->len : 0;

  gtk_widget_set_sensitive (
      self->line, status && status->phase != FB_LINK_STOPPED &&
                      fb_station_can_act (fb_link_monitor_get_session (self->monitor), FB_ENGINEER));
  for (guint i = 0; i <= n; i++)
    {
      const char *name = i < n ? g_array_index (status->peers, FbLinkPeerStatus, i).name : NULL;

      if (g_strcmp0 (name, gtk_string_list_get_string (self->names, i + 1)) != 0)
        gtk_string_list_splice (self->names, i + 1,
                                g_list_model_get_n_items (G_LIST_MODEL (self->names)) - i - 1,
                                (const char *[]){ name, NULL });
    }
}

static void
fb_link_sender_dispose (GObject *object)
{
  g_clear_object (&FB_LINK_SENDER (object)->monitor);
  G_OBJECT_CLASS (fb_link_sender_parent_class)->dispose (object);
}

static void
fb_link_sender_class_init (FbLinkSenderClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fb_link_sender_dispose;
}

static GtkWidget *
add_entry (FbLinkSender *self, const char *name, const char *label, int chars)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", name, "placeholder-text", label, "width-chars",
                                   chars, "max-width-chars", chars, NULL);

  fb_name_control (entry, label);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (send), self);
  gtk_box_append (GTK_BOX (self->line), entry);
  return entry;
}

static void
fb_link_sender_init (FbLinkSender *self)
{
  g_autofree char *hint = g_strdup_printf (
      _ ("Your own commands are numbered from %d to 255. Put spaces between the parameters."),
      FB_CONTROL_FIRST_OWN);

  fb_add_label (GTK_WIDGET (self), _ ("Send a Command"), "heading");
  self->line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->names = gtk_string_list_new ((const char *[]){ _ ("All Peers"), NULL });
  self->peers = gtk_drop_down_new (G_LIST_MODEL (self->names), NULL);
  gtk_widget_set_name (self->peers, "peer");
  fb_name_control (self->peers, _ ("Peer"));
  gtk_box_append (GTK_BOX (self->line), self->peers);
  self->code = add_entry (self, "code", _ ("Command"), 10);
  self->parameters = add_entry (self, "parameters", _ ("Parameters"), 16);
  gtk_widget_set_hexpand (self->parameters, TRUE);
  g_signal_connect_swapped (fb_add_button (self->line, "send", _ ("Send"), NULL, NULL), "clicked",
                            G_CALLBACK (send), self);
  self->remark = fb_add_wrapping_label (GTK_WIDGET (self), NULL);
  fb_show_remark (fb_add_wrapping_label (GTK_WIDGET (self), "dim-label caption"), hint);
}

GtkWidget *
fb_link_sender_new (FbLinkMonitor *monitor, FbId link)
{
  FbLinkSender *self =
      g_object_new (FB_TYPE_LINK_SENDER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);

  self->monitor = g_object_ref (monitor);
  self->link = link;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
