/* Joining a server: the dialog that asks for the address and the token, and the trust in its certificate. */
#include "ui/fb-window-private.h"

#include "engine/session/fb-local-session.h"
#include "engine/session/remote/fb-remote-session.h"
#include "ui/fb-question.h"
#include "ui/network/fb-network-parts.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

/* Taking up this window's own server would stop it. */
#define OWN_SHARE _ ("That is the project which this window shares. Join it from another copy of Flyball.")

/* The dialogs and the attempt under way each hold a reference. */
typedef struct
{
  FbWindow *window;
  char *url;     /* or what was given for one, if that is no address */
  char *token;   /* these three are for that URL alone */
  char *trusted; /* a fingerprint that is not pinned yet */
  char *offered; /* one that the user is being asked about */
  gboolean keeps_token;
  GCancellable *attempt; /* NULL unless one is under way */

  FbQuestion *question; /* NULL unless it is open */
  GtkEditable *address_entry, *token_entry;
  GtkCheckButton *keep;
  GtkWidget *progress;
} Joining;

static void ask (Joining *joining, const char *refusal);
static void attempt (Joining *joining);

static void
joining_clear (gpointer data)
{
  Joining *joining = data;

  g_free (joining->url);
  g_free (joining->token);
  g_free (joining->trusted);
  g_free (joining->offered);
}

static void
joining_unref (gpointer joining)
{
  g_rc_box_release_full (joining, joining_clear);
}

static void
replace (char **place, char *text)
{
  g_free (*place);
  *place = text;
}

static char *
recall (const Joining *joining, const char *url, FbMemo memo)
{
  return fb_user_state_dup_memo (joining->window->user_state, url, memo);
}

/* The token that serves for @url if none is typed. */
static char *
dup_known_token (const Joining *joining, const char *url)
{
  return joining->token && g_str_equal (url, joining->url) ? g_strdup (joining->token)
                                                           : recall (joining, url, FB_MEMO_TOKEN);
}

/* ---- The certificate ---- */

static void
on_trusted (Joining *joining)
{
  replace (&joining->trusted, g_steal_pointer (&joining->offered));
  attempt (joining);
}

static void
ask_trust (Joining *joining)
{
  g_autofree char *pinned = recall (joining, joining->url, FB_MEMO_FINGERPRINT);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      joining->question ? GTK_WINDOW (joining->question) : GTK_WINDOW (joining->window),
      pinned ? _ ("The Server’s Certificate Has Changed") : _ ("Trust This Server?"), NULL));
  GtkWidget *codes = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, NULL);

  if (pinned)
    {
      adw_message_dialog_format_body (dialog,
                                      _ ("%s does not have the certificate that you trusted. Someone may be "
                                         "posing as the server, to take "
                                         "your token.\n\nGo on only if whoever runs the server confirms the "
                                         "new fingerprint. Your token has "
                                         "not been sent."),
                                      joining->url);
      gtk_widget_add_css_class (GTK_WIDGET (dialog), "changed-certificate");
      fb_add_label (codes, _ ("Trusted until now"), "caption-heading");
      gtk_box_append (GTK_BOX (codes), fb_code_new ("pinned", pinned, NULL));
      fb_add_label (codes, C_ ("fingerprint", "New"), "caption-heading error");
    }
  else
    adw_message_dialog_format_body (
        dialog,
        _ ("This is the first connection to %s. Check that this fingerprint is the "
           "one that the server shows. Your token is sent only if you trust it."),
        joining->url);
  gtk_box_append (GTK_BOX (codes), fb_code_new ("fingerprint", joining->offered, NULL));
  adw_message_dialog_set_extra_child (dialog, codes);

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "trust",
                                    pinned ? _ ("_Trust the New One") : _ ("_Trust and Connect"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "trust",
                                              pinned ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_object_set_data_full (G_OBJECT (dialog), "joining", g_rc_box_acquire (joining), joining_unref);
  g_signal_connect_swapped (dialog, "response::trust", G_CALLBACK (on_trusted), joining);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* ---- An attempt ---- */

/* It comes before the window takes the session, whose memos are kept only for a server that is listed. */
static void
remember (const Joining *joining, FbSession *session)
{
  FbUserState *user_state = joining->window->user_state;

  fb_user_state_add_server (user_state, joining->url, fb_session_get_title (session));
  if (joining->trusted)
    fb_user_state_set_memo (user_state, joining->url, FB_MEMO_FINGERPRINT, joining->trusted);
  if (joining->keeps_token)
    fb_user_state_set_memo (user_state, joining->url, FB_MEMO_TOKEN, joining->token);
}

static void
follow_failure (Joining *joining, const GError *error)
{
  g_autofree char *remembered = recall (joining, joining->url, FB_MEMO_TOKEN);

  if (g_error_matches (error, FB_ERROR, FB_ERROR_UNTRUSTED) && joining->offered)
    {
      ask_trust (joining);
      return;
    }
  if (!g_error_matches (error, FB_ERROR, FB_ERROR_UNKNOWN_USER))
    {
      ask (joining, error->message);
      return;
    }
  ask (joining,
       _ ("The server does not know this token. It may be mistyped, or its user may have been removed."));
  gtk_widget_grab_focus (GTK_WIDGET (joining->token_entry));

  /* Else the new one would leave the dead one in its place. */
  if (g_strcmp0 (remembered, joining->token) == 0)
    gtk_check_button_set_active (joining->keep, TRUE);
}

static void
on_connected (GObject *source, GAsyncResult *result, gpointer data)
{
  Joining *joining = data;
  g_autoptr (GCancellable) opening = g_steal_pointer (&joining->attempt);
  g_autoptr (GError) error = NULL;
  g_autoptr (FbSession) session = NULL;
  FbWindow *window = joining->window;

  g_clear_pointer (&joining->offered, g_free);
  session = fb_remote_session_connect_finish (result, &joining->offered, &error);
  if (joining->question)
    gtk_widget_hide (joining->progress);

  /* An address has many spellings. */
  if (session && !g_cancellable_is_cancelled (opening) && window->sharing &&
      fb_session_is_beside (session, window->session))
    {
      fb_window_cancel_opening (window);
      ask (joining, OWN_SHARE);
    }
  else if (session && !g_cancellable_is_cancelled (opening))
    {
      remember (joining, session);
      if (joining->question)
        gtk_window_destroy (GTK_WINDOW (joining->question));
    }
  if (fb_window_end_opening (window, opening, session, NULL, joining->url) && !session)
    follow_failure (joining, error);
  joining_unref (joining);
}

static void
attempt (Joining *joining)
{
  g_autofree char *heading = g_strdup_printf (_ ("Connecting to %s…"), joining->url);
  g_autofree char *pinned = recall (joining, joining->url, FB_MEMO_FINGERPRINT);

  if (joining->question)
    {
      fb_question_refuse (joining->question, NULL);
      gtk_widget_show (joining->progress);
    }
  joining->attempt = fb_window_begin_opening (joining->window, heading);
  fb_remote_session_connect (joining->url, joining->token, joining->trusted ? joining->trusted : pinned,
                             joining->attempt, on_connected, g_rc_box_acquire (joining));
}

/* Returns: (transfer full). */
static char *
complete_url (const Joining *joining, const char *address, GError **error)
{
  const FbServer *own = joining->window->sharing ? fb_sharing_get_server (joining->window->sharing) : NULL;
  g_autofree char *url = NULL;

  if (!*address)
    {
      fb_refuse (error, _ ("Give the address that the server shows."));
      return NULL;
    }
  url = fb_remote_complete_url (address, error);
  if (url && own && g_str_equal (url, fb_server_get_url (own)))
    {
      fb_refuse (error, "%s", OWN_SHARE);
      return NULL;
    }
  return g_steal_pointer (&url);
}

/* ---- The dialog ---- */

static void
on_accepted (Joining *joining)
{
  g_autofree char *address = fb_question_dup_answer (joining->address_entry);
  g_autofree char *token = fb_question_dup_answer (joining->token_entry);
  g_autoptr (GError) error = NULL;
  g_autofree char *url = complete_url (joining, address, &error);

  if (joining->attempt)
    return;
  if (url && !*token)
    replace (&token, dup_known_token (joining, url));
  if (!url || !token)
    {
      fb_question_refuse (joining->question,
                          url ? _ ("Give your token. An engineer gets it by adding you as a user.")
                              : error->message);
      gtk_widget_grab_focus (GTK_WIDGET (url ? joining->token_entry : joining->address_entry));
      return;
    }
  if (!g_str_equal (url, joining->url))
    g_clear_pointer (&joining->trusted, g_free);
  replace (&joining->url, g_steal_pointer (&url));
  replace (&joining->token, g_steal_pointer (&token));
  joining->keeps_token = gtk_check_button_get_active (joining->keep);
  attempt (joining);
}

static void
on_address_changed (Joining *joining)
{
  g_autofree char *address = fb_question_dup_answer (joining->address_entry);
  g_autofree char *url = complete_url (joining, address, NULL);
  g_autofree char *token = url ? dup_known_token (joining, url) : NULL;

  g_object_set (joining->token_entry, "placeholder-text", token ? _ ("The same as before") : "", NULL);
}

static void
on_question_gone (Joining *joining)
{
  joining->question = NULL;
  if (joining->attempt && joining->attempt == joining->window->opening)
    fb_window_cancel_opening (joining->window);
}

static void
make_question (Joining *joining)
{
  FbQuestion *question = fb_question_new (GTK_WINDOW (joining->window), _ ("Connect to a Server"),
                                          _ ("C_onnect"), g_rc_box_acquire (joining), joining_unref);

  joining->question = question;
  joining->address_entry = fb_question_add_entry (question, _ ("Address"), joining->url);
  g_object_set (joining->address_entry, "placeholder-text", _ ("Host name, host:port or URL"),
                "input-purpose", GTK_INPUT_PURPOSE_URL, NULL);
  joining->token_entry =
      g_object_new (GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", TRUE, "activates-default", TRUE, NULL);
  fb_question_add (question, _ ("Token"), GTK_WIDGET (joining->token_entry));
  joining->keep = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", "keep", "label",
                                _ ("_Remember the token on this computer"), "use-underline", TRUE, NULL);
  fb_question_add (question, NULL, GTK_WIDGET (joining->keep));
  fb_question_add_hint (question, _ ("Whoever can log in as you here can then connect as you."));

  joining->progress = g_object_new (GTK_TYPE_BOX, "name", "progress", "spacing", 8, "visible", FALSE, NULL);
  gtk_box_append (GTK_BOX (joining->progress), g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
  fb_add_label (joining->progress, _ ("Connecting…"), NULL);
  fb_question_add (question, NULL, joining->progress);

  g_signal_connect_swapped (question, "accepted", G_CALLBACK (on_accepted), joining);
  g_signal_connect_swapped (question, "unmap", G_CALLBACK (on_question_gone), joining);
  g_signal_connect_swapped (joining->address_entry, "changed", G_CALLBACK (on_address_changed), joining);
  on_address_changed (joining);
  gtk_window_present (GTK_WINDOW (question));
}

static void
ask (Joining *joining, const char *refusal)
{
  if (!joining->question)
    make_question (joining);
  fb_question_refuse (joining->question, refusal);
}

static void
begin_joining (FbWindow *self, gpointer data)
{
  Joining *joining = data;
  g_autoptr (GError) error = NULL;
  char *url = *joining->url ? complete_url (joining, joining->url, &error) : NULL;

  if (url)
    replace (&joining->url, url);
  if (url && !joining->token)
    joining->token = recall (joining, url, FB_MEMO_TOKEN);

  if (url && joining->token)
    attempt (joining);
  else
    ask (joining, error ? error->message : NULL);
  if (url && !joining->token)
    gtk_widget_grab_focus (GTK_WIDGET (joining->token_entry));
  joining_unref (joining);
}

void
fb_window_connect (FbWindow *self, const char *address, const char *token)
{
  Joining *joining = g_rc_box_new0 (Joining);

  joining->window = self;
  joining->url = g_strdup (address ? address : "");
  joining->token = token && *token ? g_strstrip (g_strdup (token)) : NULL;
  fb_window_mind_stations (self, begin_joining, joining, joining_unref);
}
