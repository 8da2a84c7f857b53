#include "canvas/report/fb-report-fetch.h"
#include "ui/common/fb-chooser.h"
#include "ui/common/fb-windows.h"
#include "ui/report/fb-report-page.h"
#include "ui/report/fb-report.h"

#include <glib/gi18n-lib.h>

#define LEAST_HEIGHT 560
#define LONGEST_NAME 60 /* characters, which are up to four bytes each */

struct _FbReportWindow
{
  AdwWindow parent_instance;
  AdwWindowTitle *heading;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkScrolledWindow *scroller;
  GtkBox *sheets;

  GCancellable *cancellable; /* until the window goes */
  FbPages *pages;
};

G_DEFINE_FINAL_TYPE (FbReportWindow, fb_report_window, ADW_TYPE_WINDOW)

/* ---- Saving, which goes on if the window is closed ---- */

static void
save_in_thread (GTask *task, gpointer file, gpointer document, GCancellable *cancellable)
{
  GError *error = NULL;

  if (fb_document_save (document, file, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbReportWindow) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_file_get_parse_name (G_FILE (file));
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *text = g_task_propagate_boolean (G_TASK (result), &error)
                              ? g_strdup_printf (_ ("Saved %s"), name)
                              : g_strdup (error->message);

  if (gtk_widget_get_realized (GTK_WIDGET (self)))
    adw_toast_overlay_add_toast (self->toasts, fb_toast_new (text));
  g_application_release (g_application_get_default ());
}

static void
on_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  FbReportWindow *self = FB_REPORT_WINDOW (window);
  g_autoptr (GTask) task = g_task_new (file, NULL, on_saved, g_object_ref (self));

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, fb_document_ref (fb_pages_get_document (self->pages)),
                        (GDestroyNotify) fb_document_unref);
  g_task_run_in_thread (task, save_in_thread);
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *title = fb_pages_get_document (FB_REPORT_WINDOW (widget)->pages)->name;
  const char *suffix = g_variant_get_string (parameter, NULL);
  g_autofree char *start = g_utf8_substring (title, 0, MIN (g_utf8_strlen (title, -1), LONGEST_NAME));
  g_autoptr (GString) name = g_string_new (g_strdelimit (start, "/\\:*?\"<>|", '-'));

  g_string_replace (name, " · ", " ", 0);
  g_string_append_printf (name, ".%s", suffix);
  fb_choose_file (GTK_WINDOW (widget),
                  &(FbChoosing){ _ ("Save Report"), name->str, _ ("Reports"), { suffix } }, on_chosen, NULL,
                  NULL);
}

/* ---- Showing ---- */

static void
on_scrolled (GtkAdjustment *adjustment, FbReportWindow *self)
{
  double pitch = FB_PAGE_HEIGHT + gtk_box_get_spacing (self->sheets);
  double top = -gtk_adjustment_get_value (adjustment);

  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->sheets)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    {
      fb_report_page_set_near (FB_REPORT_PAGE (page),
                               top > -2 * pitch && top < gtk_adjustment_get_page_size (adjustment) + pitch);
      top += pitch;
    }
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbReportWindow) self = data;
  GtkAdjustment *adjustment;

  self->pages = g_task_propagate_pointer (G_TASK (result), NULL);
  if (self->pages == NULL)
    return;
  for (guint i = 0; i < fb_pages_count (self->pages); i++)
    gtk_box_append (self->sheets, fb_report_page_new (self->pages, i));
  adjustment = gtk_scrolled_window_get_vadjustment (self->scroller);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (on_scrolled), self, 0);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_scrolled), self, 0);
  on_scrolled (adjustment, self);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->scroller));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "report.save", TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
}

static void
lay_out_in_thread (GTask *task, gpointer source, gpointer document, GCancellable *cancellable)
{
  g_task_return_pointer (task, fb_pages_new (document), (GDestroyNotify) fb_pages_unref);
}

static void
on_fetched (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbReportWindow) self = data;
  g_autoptr (GError) error = NULL;
  FbDocument *document = fb_report_fetch_finish (result, &error);
  g_autoptr (GTask) task = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (document == NULL)
    {
      g_autofree char *markup = g_markup_escape_text (error->message, -1);

      adw_status_page_set_title (self->status, _ ("No Report"));
      adw_status_page_set_description (self->status, markup);
      return;
    }
  adw_window_title_set_subtitle (self->heading, document->name);
  task = g_task_new (NULL, self->cancellable, on_laid_out, g_object_ref (self));
  g_task_set_task_data (task, document, (GDestroyNotify) fb_document_unref);
  g_task_run_in_thread (task, lay_out_in_thread);
}

static void
fb_report_window_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (FB_REPORT_WINDOW (widget)->cancellable);
  GTK_WIDGET_CLASS (fb_report_window_parent_class)->unrealize (widget);
}

static void
fb_report_window_finalize (GObject *object)
{
  FbReportWindow *self = FB_REPORT_WINDOW (object);

  g_object_unref (self->cancellable);
  g_clear_pointer (&self->pages, fb_pages_unref);
  G_OBJECT_CLASS (fb_report_window_parent_class)->finalize (object);
}

static void
fb_report_window_class_init (FbReportWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_report_window_finalize;
  widget_class->unrealize = fb_report_window_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/report/fb-report-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FbReportWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, FbReportWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, FbReportWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, FbReportWindow, status);
  gtk_widget_class_bind_template_child (widget_class, FbReportWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, FbReportWindow, sheets);
  gtk_widget_class_install_action (widget_class, "report.save", "s", save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "report.save", "s", "pdf");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
fb_report_window_init (FbReportWindow *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "report.save", FALSE);
}

void
fb_report_present (GtkWidget *parent, FbSession *session, guint number)
{
  GtkRoot *root = gtk_widget_get_root (parent);
  FbReportWindow *self =
      g_object_new (FB_TYPE_REPORT_WINDOW, "transient-for", root, "default-height",
                    MAX (gtk_widget_get_height (GTK_WIDGET (root)) - 40, LEAST_HEIGHT), NULL);

  fb_report_fetch (session, number, self->cancellable, on_fetched, g_object_ref (self));
  gtk_window_present (GTK_WINDOW (self));
}
