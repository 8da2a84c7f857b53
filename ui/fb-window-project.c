#include "ui/fb-window-private.h"

#include "engine/model/fb-file.h"
#include "ui/fb-projects.h"
#include "ui/fb-question.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbWindow *window;
  GCancellable *cancellable;
  char *title;
  GFile *file; /* the project; or for a new one its script, or NULL */
  gboolean is_new, run;
  char *new_name; /* which the project gets before it is opened; or NULL */
} Request;

static void carry_out (Request *request);

static void
end_pending (FbWindow *self)
{
  if (--self->n_pending == 0 && self->leaving)
    gtk_window_destroy (GTK_WINDOW (self));
}

/* Ends what is pending once the user has read why it failed. */
static void
fail_pending (FbWindow *self, const char *heading, const GError *error)
{
  g_signal_connect_data (fb_window_alert (self, heading, error->message), "response",
                         G_CALLBACK (end_pending), self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
on_closed (GObject *session, GAsyncResult *result, gpointer data)
{
  FbWindow *self = data;
  g_autoptr (GError) error = NULL;

  for (self->n_closing--; self->n_closing == 0 && self->waiting.length > 0;)
    carry_out (g_queue_pop_head (&self->waiting));

  if (fb_session_close_finish (FB_SESSION (session), result, &error))
    end_pending (self);
  else
    fail_pending (self, _ ("Could Not Save Where the Run Stopped"), error);
}

static void
on_sharing_closed (FbSession *session, gpointer self)
{
  fb_session_close (session, on_closed, self);
}

/* The server of @sharing, which may be NULL, goes first, since it would keep the project open. */
static void
close_session (FbWindow *self, FbSession *session, FbSharing *sharing)
{
  self->n_pending++;
  self->n_closing++;
  if (sharing)
    fb_sharing_close (sharing, on_sharing_closed, self);
  else
    fb_session_close (session, on_closed, self);
}

/* The views let go first, since they may still have an entry to send. */
static void
replace_session (FbWindow *self, FbSession *session, GFile *project, const char *uri)
{
  g_autoptr (FbSession) old = self->session ? g_object_ref (self->session) : NULL;
  g_autoptr (FbSharing) sharing = fb_window_end_networking (self);

  fb_window_set_session (self, session, project, uri);
  if (session)
    fb_window_begin_networking (self);
  if (old)
    close_session (self, old, sharing);
}

GCancellable *
fb_window_begin_opening (FbWindow *self, const char *heading)
{
  fb_window_cancel_opening (self);
  self->opening = g_cancellable_new ();
  self->n_pending++;
  adw_status_page_set_title (self->opening_page, heading);
  fb_window_update (self);
  return g_object_ref (self->opening);
}

gboolean
fb_window_end_opening (FbWindow *self, GCancellable *opening, FbSession *session, GFile *project,
                       const char *uri)
{
  gboolean wanted = opening == self->opening;

  if (wanted)
    g_clear_object (&self->opening);

  if (session && wanted)
    replace_session (self, session, project, uri);
  else if (session)
    close_session (self, session, NULL);
  else if (wanted)
    fb_window_update (self);
  end_pending (self);
  return wanted;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->cancellable);
  g_clear_object (&request->file);
  g_free (request->title);
  g_free (request->new_name);
  g_free (request);
}

static void
start_project (FbWindow *self, const Request *request, FbSession *session, GFile *project)
{
  fb_user_state_add_recent (self->user_state, project);
  if (self->for_operator && request->is_new && request->file)
    fb_user_state_set_made_from (self->user_state, project, request->file);
  if (request->run || self->for_operator)
    fb_window_submit (self, "run");
  if (request->is_new && !self->for_operator)
    {
      g_autofree char *folder = fb_file_dup_folder (project);
      g_autofree char *text = g_strdup_printf (
          request->file && !request->run
              ? _ ("“%s” has the script’s model, at its start. It is in %s, and is saved as you work.")
              : _ ("“%s” is in %s, and is saved as you work"),
          fb_session_get_title (session), folder);

      fb_window_toast (self, text);
    }
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  Request *request = data;
  FbWindow *self = request->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) project = NULL;
  g_autoptr (FbSession) session = fb_project_open_finish (result, &project, &error);
  g_autofree char *uri = session ? g_file_get_uri (project) : NULL;
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), request->title);
  gboolean wanted = fb_window_end_opening (self, request->cancellable, session, project, uri);

  if (wanted && session)
    start_project (self, request, session, project);
  else if (wanted)
    fb_window_alert (self, heading, error->message);
  request_free (request);
}

static void
move_memos (FbUserState *user_state, GFile *from, GFile *to)
{
  static const FbMemo kept[] = { FB_MEMO_PAGES, FB_MEMO_PERIOD, FB_MEMO_SHARE };
  g_autofree char *old_uri = g_file_get_uri (from), *new_uri = g_file_get_uri (to);

  fb_user_state_add_recent (user_state, to);
  for (guint i = 0; i < G_N_ELEMENTS (kept); i++)
    {
      g_autofree char *text = fb_user_state_dup_memo (user_state, old_uri, kept[i]);

      if (text)
        fb_user_state_set_memo (user_state, new_uri, kept[i], text);
    }
  fb_user_state_remove_recent (user_state, from);
}

/* If that fails, the project is opened again under its old name. */
static void
on_renamed (GObject *old, GAsyncResult *result, gpointer data)
{
  Request *request = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) renamed = g_file_set_display_name_finish (G_FILE (old), result, &error);

  if (renamed)
    {
      move_memos (request->window->user_state, G_FILE (old), renamed);
      g_set_object (&request->file, renamed);
    }
  else
    fb_window_alert (request->window, _ ("Could Not Rename the Project"), error->message);
  fb_project_open (request->file, request->cancellable, on_opened, request);
}

static void
carry_out (Request *request)
{
  if (request->is_new)
    fb_project_create (request->title, request->file, request->cancellable, on_opened, request);
  else if (request->new_name)
    g_file_set_display_name_async (request->file, request->new_name, G_PRIORITY_DEFAULT, NULL, on_renamed,
                                   request);
  else
    fb_project_open (request->file, request->cancellable, on_opened, request);
}

static void
take_request (FbWindow *self, gpointer data)
{
  Request *request = data;
  g_autofree char *heading = g_strdup_printf (_ ("Opening “%s”…"), request->title);

  request->cancellable = fb_window_begin_opening (self, heading);
  if (self->n_closing > 0)
    g_queue_push_tail (&self->waiting, request);
  else
    carry_out (request);
}

/* Takes the `new_name` of @wanted. */
static void
begin_opening (FbWindow *self, const char *title, GFile *file, Request wanted)
{
  Request *request = g_memdup2 (&wanted, sizeof wanted);

  request->window = self;
  request->title = g_strdup (title);
  g_set_object (&request->file, file);
  fb_window_mind_stations (self, take_request, request, request_free);
}

void
fb_window_create_project (FbWindow *self, const char *title, GFile *script, gboolean run)
{
  begin_opening (self, title, script, (Request){ .is_new = TRUE, .run = run });
}

void
fb_window_open (FbWindow *self, GFile *file)
{
  g_autofree char *title = fb_file_dup_title (file);
  g_autoptr (GFile) earlier = self->for_operator && fb_file_is_script (file)
                                  ? fb_user_state_find_made_from (self->user_state, file)
                                  : NULL;

  if (earlier)
    begin_opening (self, title, earlier, (Request){ 0 });
  else if (self->project && g_file_equal (file, self->project))
    fb_window_toast (self, _ ("That project is the one that is open"));
  else if (fb_file_is_script (file))
    fb_window_create_project (self, title, file, FALSE);
  else
    begin_opening (self, title, file, (Request){ 0 });
}

static void
on_new_name_given (FbQuestion *question, GtkEditable *entry)
{
  FbWindow *self = fb_question_get_data (question);
  g_autofree char *title = fb_question_dup_answer (entry);
  g_autoptr (GFile) project = g_object_ref (self->project);
  gboolean was_running = fb_session_get_status (self->session)->running;

  if (!*title || *title == '.' || strchr (title, G_DIR_SEPARATOR))
    {
      fb_question_refuse (question, _ ("Give a name that has no / and does not start with a dot."));
      return;
    }
  gtk_window_destroy (GTK_WINDOW (question));
  if (g_str_equal (title, fb_session_get_title (self->session)))
    return;
  replace_session (self, NULL, NULL, NULL);
  begin_opening (self, title, project,
                 (Request){ .run = was_running, .new_name = g_strconcat (title, FB_PROJECT_SUFFIX, NULL) });
}

static void
ask_new_name (FbWindow *self, gpointer unused)
{
  FbQuestion *question = fb_question_new (GTK_WINDOW (self), _ ("Rename Project"), _ ("_Rename"), self, NULL);

  g_signal_connect (question, "accepted", G_CALLBACK (on_new_name_given),
                    fb_question_add_entry (question, _ ("Name"), fb_session_get_title (self->session)));
  fb_question_add_hint (question, _ ("The project is closed and opened again, so earlier edits can no longer "
                                     "be undone."));
  gtk_window_present (GTK_WINDOW (question));
}

void
fb_window_ask_rename_project (FbWindow *self)
{
  fb_window_mind_stations (self, ask_new_name, NULL, NULL);
}

void
fb_window_cancel_opening (FbWindow *self)
{
  g_autoptr (GCancellable) opening = g_steal_pointer (&self->opening);

  g_cancellable_cancel (opening);
  fb_window_update (self);
}

typedef struct
{
  FbWindow *window;
  GFile *file;
} Saving;

static Saving *
begin_saving (FbWindow *self, GFile *file)
{
  self->n_pending++;
  return g_memdup2 (&(Saving){ self, g_object_ref (file) }, sizeof (Saving));
}

static void
end_saving (Saving *saving, const GError *error)
{
  g_autofree char *path = g_file_get_basename (saving->file);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *folder = fb_file_dup_folder (saving->file);
  g_autofree char *text = error ? g_strdup_printf (_ ("Could Not Save “%s”"), name)
                                : g_strdup_printf (_ ("“%s” is saved in %s"), name, folder);

  if (error)
    fail_pending (saving->window, text, error);
  else
    {
      fb_window_toast (saving->window, text);
      end_pending (saving->window);
    }
  g_object_unref (saving->file);
  g_free (saving);
}

static void
on_copy_saved (GObject *session, GAsyncResult *result, gpointer data)
{
  Saving *saving = data;
  g_autoptr (GError) error = NULL;

  if (fb_session_save_copy_finish (FB_SESSION (session), result, &error) && !fb_file_is_script (saving->file))
    fb_user_state_add_recent (saving->window->user_state, saving->file);
  end_saving (saving, error);
}

void
fb_window_save_copy (FbWindow *self, GFile *file)
{
  fb_session_save_copy (self->session, file, on_copy_saved, begin_saving (self, file));
}

static void
on_bytes_saved (GObject *file, GAsyncResult *result, gpointer saving)
{
  g_autoptr (GError) error = NULL;

  fb_file_write_finish (result, &error);
  end_saving (saving, error);
}

void
fb_window_save_bytes (FbWindow *self, GFile *file, GBytes *bytes)
{
  fb_file_write_async (file, bytes, on_bytes_saved, begin_saving (self, file));
}

static void
close_project (FbWindow *self, gpointer unused)
{
  replace_session (self, NULL, NULL, NULL);
}

void
fb_window_close_project (FbWindow *self)
{
  fb_window_mind_stations (self, close_project, NULL, NULL);
}

void
fb_window_leave (FbWindow *self)
{
  fb_user_state_save_size (self->user_state, GTK_WINDOW (self));
  self->leaving = TRUE;
  self->n_pending++;
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), FALSE);
  fb_window_cancel_opening (self);
  replace_session (self, NULL, NULL, NULL);
  end_pending (self);
}

static void
leave (FbWindow *self, gpointer unused)
{
  fb_window_leave (self);
}

void
fb_window_ask_to_leave (FbWindow *self)
{
  fb_window_mind_stations (self, leave, NULL, NULL);
}
