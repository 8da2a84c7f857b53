#include "ui/fb-window-private.h"

#include "ui/fb-projects.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbWindow *window;
  GCancellable *cancellable;
  char *title;
  gboolean is_new, run;
} Request;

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

  if (fb_session_close_finish (FB_SESSION (session), result, &error))
    end_pending (self);
  else
    fail_pending (self, _ ("Could Not Save Where the Run Stopped"), error);
}

static void
close_session (FbWindow *self, FbSession *session)
{
  self->n_pending++;
  fb_session_close (session, on_closed, self);
}

/* The views let go first, since they may still have an entry to send. */
static void
replace_session (FbWindow *self, FbSession *session, GFile *project)
{
  g_autoptr (FbSession) old = self->session ? g_object_ref (self->session) : NULL;

  fb_window_set_session (self, session, project);
  if (old)
    close_session (self, old);
}

static void
take_session (FbWindow *self, const Request *request, FbSession *session, GFile *project)
{
  replace_session (self, session, project);
  fb_user_state_add_recent (self->user_state, project);
  if (request->run)
    fb_window_submit (self, "run");
  if (request->is_new)
    {
      g_autofree char *folder = fb_file_dup_folder (project);
      g_autofree char *text = g_strdup_printf (_ ("“%s” is in %s, and is saved as you work"),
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
  gboolean wanted = request->cancellable == self->opening;

  if (wanted)
    g_clear_object (&self->opening);

  if (session && wanted)
    take_session (self, request, session, project);
  else if (session)
    close_session (self, session);
  else if (wanted)
    {
      g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), request->title);

      fb_window_update (self);
      fb_window_alert (self, heading, error->message);
    }

  g_object_unref (request->cancellable);
  g_free (request->title);
  g_free (request);
  end_pending (self);
}

static Request *
begin_opening (FbWindow *self, const char *title)
{
  Request *request = g_new0 (Request, 1);
  g_autofree char *heading = g_strdup_printf (_ ("Opening “%s”…"), title);

  fb_window_cancel_opening (self);
  self->opening = g_cancellable_new ();
  self->n_pending++;
  adw_status_page_set_title (self->opening_page, heading);
  fb_window_update (self);

  request->window = self;
  request->cancellable = g_object_ref (self->opening);
  request->title = g_strdup (title);
  return request;
}

void
fb_window_create_project (FbWindow *self, const char *title, GFile *script, gboolean run)
{
  Request *request = begin_opening (self, title);

  request->is_new = TRUE;
  request->run = run;
  fb_project_create (title, script, request->cancellable, on_opened, request);
}

void
fb_window_open (FbWindow *self, GFile *file)
{
  g_autofree char *title = fb_file_dup_title (file);

  if (self->project && g_file_equal (file, self->project))
    fb_window_toast (self, _ ("That project is the one that is open"));
  else if (fb_file_is_script (file))
    fb_window_create_project (self, title, file, FALSE);
  else
    {
      Request *request = begin_opening (self, title);

      fb_project_open (file, request->cancellable, on_opened, request);
    }
}

void
fb_window_cancel_opening (FbWindow *self)
{
  g_autoptr (GCancellable) opening = g_steal_pointer (&self->opening);

  g_cancellable_cancel (opening);
  fb_window_update (self);
}

static void
on_copy_saved (GObject *session, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;

  if (fb_session_save_copy_finish (FB_SESSION (session), result, &error))
    {
      fb_window_toast (self, _ ("The copy is saved"));
      end_pending (self);
    }
  else
    fail_pending (self, _ ("Could Not Save the Copy"), error);
}

void
fb_window_save_copy (FbWindow *self, GFile *file)
{
  self->n_pending++;
  fb_session_save_copy (self->session, file, on_copy_saved, self);
}

void
fb_window_close_project (FbWindow *self)
{
  replace_session (self, NULL, NULL);
}

void
fb_window_leave (FbWindow *self)
{
  self->leaving = TRUE;
  self->n_pending++;
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), FALSE);
  fb_window_cancel_opening (self);
  fb_window_close_project (self);
  end_pending (self);
}
