#include "ui/report/fb-report-page.h"

#include <glib/gi18n-lib.h>

struct _FbReportPage
{
  GtkWidget parent_instance;
  FbPages *pages;
  guint index;
  gboolean is_near, is_drawing;
  GdkTexture *texture;
};

G_DEFINE_FINAL_TYPE (FbReportPage, fb_report_page, GTK_TYPE_WIDGET)

typedef struct
{
  FbPages *pages;
  guint index;
  int scale;
  GWeakRef page;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  fb_pages_unref (job->pages);
  g_weak_ref_clear (&job->page);
  g_free (job);
}

static void
draw_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  int width = FB_PAGE_WIDTH * job->scale, height = FB_PAGE_HEIGHT * job->scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = cairo_image_surface_get_stride (surface);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GBytes) pixels = NULL;

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_scale (cr, job->scale, job->scale);
  fb_pages_draw (job->pages, job->index, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, surface);
  g_task_return_pointer (task, g_steal_pointer (&pixels), (GDestroyNotify) g_bytes_unref);
}

static void update (FbReportPage *self);

static void
on_drawn (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  g_autoptr (FbReportPage) self = g_weak_ref_get (&job->page);
  g_autoptr (GBytes) pixels = g_task_propagate_pointer (G_TASK (result), NULL);
  int height = FB_PAGE_HEIGHT * job->scale;

  if (self == NULL)
    return;
  self->is_drawing = FALSE;
  g_clear_object (&self->texture);
  self->texture = gdk_memory_texture_new (FB_PAGE_WIDTH * job->scale, height, GDK_MEMORY_DEFAULT, pixels,
                                          g_bytes_get_size (pixels) / height);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  update (self);
}

static void
update (FbReportPage *self)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (!self->is_near && self->texture != NULL)
    {
      g_clear_object (&self->texture);
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  if (!self->is_near || self->is_drawing ||
      (self->texture != NULL && gdk_texture_get_width (self->texture) == FB_PAGE_WIDTH * scale))
    return;

  self->is_drawing = TRUE;
  job = g_new (Job, 1);
  *job = (Job){ fb_pages_ref (self->pages), self->index, scale };
  g_weak_ref_init (&job->page, self);
  task = g_task_new (NULL, NULL, on_drawn, job);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, draw_in_thread);
}

void
fb_report_page_set_near (FbReportPage *self, gboolean is_near)
{
  self->is_near = is_near;
  update (self);
}

static void
fb_report_page_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FbReportPage *self = FB_REPORT_PAGE (widget);
  graphene_rect_t paper = GRAPHENE_RECT_INIT (0, 0, FB_PAGE_WIDTH, FB_PAGE_HEIGHT);

  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 0.2f },
                             &GRAPHENE_RECT_INIT (-1, -1, FB_PAGE_WIDTH + 2, FB_PAGE_HEIGHT + 3));
  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture, &paper);
  else
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 }, &paper);
}

static void
fb_report_page_finalize (GObject *object)
{
  FbReportPage *self = FB_REPORT_PAGE (object);

  g_clear_object (&self->texture);
  g_clear_pointer (&self->pages, fb_pages_unref);
  G_OBJECT_CLASS (fb_report_page_parent_class)->finalize (object);
}

static void
fb_report_page_class_init (FbReportPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_report_page_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = fb_report_page_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
fb_report_page_init (FbReportPage *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), FB_PAGE_WIDTH, FB_PAGE_HEIGHT);
  gtk_widget_set_halign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (update), NULL);
}

GtkWidget *
fb_report_page_new (FbPages *pages, guint index)
{
  FbReportPage *self = g_object_new (FB_TYPE_REPORT_PAGE, NULL);
  g_autofree char *label = g_strdup_printf (_ ("Page %u of %u"), index + 1, fb_pages_count (pages));
  g_autofree char *text = fb_pages_dup_text (pages, index);

  self->pages = fb_pages_ref (pages);
  self->index = index;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  return GTK_WIDGET (self);
}
