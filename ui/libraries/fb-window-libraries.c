/* What the window itself says of libraries: a reload, a refusal, and a crash. */
#include "ui/fb-window-private.h"

#include "canvas/fb-access.h"
#include "ui/common/fb-windows.h"
#include "ui/libraries/fb-libraries-page.h"
#include "ui/libraries/fb-library-banner.h"
#include "ui/libraries/fb-shelf.h"

#include <glib/gi18n-lib.h>

#define REPORT_SPAN_US (G_USEC_PER_SEC / 2)
#define REPORT_LINES 4

static void
activate_libraries (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_libraries_page_present (self, FB_WINDOW (self)->session);
}

const GActionEntry fb_window_library_actions[] = {
  { "libraries", activate_libraries },
  { NULL },
};

/* ---- Reloads and refusals ---- */

/* A trainee is told of no change to the model. */
static gboolean
is_told (FbWindow *self)
{
  return !self->for_operator && self->front != FB_WORKSPACE_OPERATE &&
         (!self->session || fb_station_has_role (self->session, FB_INSTRUCTOR));
}

void
fb_window_update_libraries (FbWindow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->library_banner), is_told (self));
}

typedef struct
{
  GString *text;
  gint64 begun_us;
  int n_lines;
} Report;

static void
report_free (gpointer data)
{
  g_string_free (((Report *) data)->text, TRUE);
  g_free (data);
}

/* A reload is the edit that is nobody's. What it changed follows at once, and a loss comes as a fault. */
static void
on_event_logged (FbWindow *self, const FbEvent *event)
{
  Report *report = self->toast ? g_object_get_data (G_OBJECT (self->toast), "report") : NULL;
  gboolean joins = report && event->wall_us - report->begun_us < REPORT_SPAN_US;

  if (*event->user || !is_told (self) ||
      !(event->kind == FB_EVENT_EDIT || (joins && event->kind == FB_EVENT_FAULT)))
    return;
  if (joins)
    {
      if (++report->n_lines <= REPORT_LINES + 1)
        g_string_append_printf (report->text, "\n%s",
                                report->n_lines > REPORT_LINES ? _ ("There is more in Events.")
                                                               : event->text);
      gtk_label_set_text (GTK_LABEL (adw_toast_get_custom_title (self->toast)), report->text->str);
      return;
    }
  report = g_memdup2 (&(Report){ g_string_new (event->text), event->wall_us, 1 }, sizeof (Report));

  /* Whoever has just built a library may still be looking at another window. */
  fb_window_toast_for (self, event->text, gtk_window_is_active (GTK_WINDOW (self)) ? 10 : 0);
  g_object_set_data_full (G_OBJECT (self->toast), "report", report, report_free);
}

void
fb_window_follow_libraries (FbWindow *self)
{
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_LIBRARIES_PAGE);
  adw_bin_set_child (self->library_banner, fb_library_banner_new (self->session));
  if (self->session)
    g_signal_connect_object (self->session, "event-logged", G_CALLBACK (on_event_logged), self,
                             G_CONNECT_SWAPPED);
}

/* ---- After a crash ---- */

static void ask_about_next (FbWindow *self, GPtrArray *notes);

static void
on_crash_answered (FbWindow *self, const char *response, GObject *dialog)
{
  g_autoptr (GPtrArray) notes = g_object_steal_data (dialog, "notes");

  if (!notes)
    return;
  if (g_str_equal (response, "load"))
    fb_libraries_admit (((FbCrashNote *) notes->pdata[0])->path);
  g_ptr_array_remove_index (notes, 0);
  if (!self->leaving)
    ask_about_next (self, notes);
}

static void
ask_about_next (FbWindow *self, GPtrArray *notes)
{
  const FbCrashNote *note = notes->len > 0 ? notes->pdata[0] : NULL;
  g_autofree char *file = note ? g_filename_display_name (note->path) : NULL;
  g_autofree char *name = note ? g_utf8_make_valid (note->name, -1) : NULL;
  AdwMessageDialog *dialog;

  if (!note)
    return;
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), NULL, NULL));
  adw_message_dialog_format_heading (dialog, _ ("The Library “%s” Crashed Flyball"), name);
  adw_message_dialog_format_body (
      dialog,
      _ ("Without it, its blocks hold their outputs and keep their settings. It "
         "comes back when it is rebuilt, or when you load it in Libraries.\n\n%s"),
      file);
  adw_message_dialog_add_responses (dialog, "load", _ ("_Load Anyway"), "without", _ ("_Go On Without It"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "without", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "without");
  adw_message_dialog_set_close_response (dialog, "without");
  g_object_set_data_full (G_OBJECT (dialog), "notes", g_ptr_array_ref (notes),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_crash_answered), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
fb_window_ask_about_crashes (FbWindow *self)
{
  g_autoptr (GPtrArray) notes = fb_crash_notes_list ();

  ask_about_next (self, notes);
}
