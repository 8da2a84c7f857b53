#include "ui/class/fb-class-page.h"

#include "ui/class/fb-class-views.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_CLASS_PAGE (fb_class_page_get_type ())
G_DECLARE_FINAL_TYPE (FbClassPage, fb_class_page, FB, CLASS_PAGE, AdwBin)

struct _FbClassPage
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *waiting, *setup, *board, *results;
  FbClassWatch *watch;
};

G_DEFINE_FINAL_TYPE (FbClassPage, fb_class_page, ADW_TYPE_BIN)

static guint left_signal;

static void
arrange (FbClassPage *self)
{
  const FbClassOverview *overview = fb_class_watch_get_overview (self->watch);
  GtkWidget *front = self->waiting;

  if (overview && overview->phase == FB_CLASS_UNDER_WAY)
    front = self->board;
  else if (overview && overview->phase == FB_CLASS_NONE)
    front = fb_class_watch_get_last (self->watch) ? self->results : self->setup;
  else
    adw_status_page_set_title (ADW_STATUS_PAGE (front), !overview ? ""
                                                        : overview->phase == FB_CLASS_STARTING
                                                            ? _ ("Making the Plants…")
                                                            : _ ("Collecting the Results…"));
  gtk_stack_set_visible_child (self->stack, front);
}

static void
leave (GtkWidget *widget)
{
  g_signal_emit (widget, left_signal, 0);
}

static void
activate_leave (GtkWidget *widget, const char *action, GVariant *parameter)
{
  leave (widget);
}

GtkWidget *
fb_add_class_head (GtkWidget *box, GtkWidget **title, GtkWidget **subtitle)
{
  GtkWidget *head = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 6, "head");
  GtkWidget *back = fb_add_button (head, "leave", _ ("Back to the Project’s Own Plant"),
                                   "go-previous-symbolic", "class.leave");
  GtkWidget *words = fb_add_box (head, GTK_ORIENTATION_VERTICAL, 0, NULL);

  gtk_widget_add_css_class (back, "flat");
  g_object_set (words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  *title = fb_add_label (words, NULL, "heading");
  *subtitle = fb_add_label (words, NULL, "dim-label caption numeric");
  return head;
}

static void
fb_class_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fb_class_page_parent_class)->map (widget);
  fb_class_watch_set_shown (FB_CLASS_PAGE (widget)->watch, TRUE);
}

static void
fb_class_page_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fb_class_page_parent_class)->unmap (widget);
  fb_class_watch_set_shown (FB_CLASS_PAGE (widget)->watch, FALSE);
}

static void
fb_class_page_finalize (GObject *object)
{
  g_object_unref (FB_CLASS_PAGE (object)->watch);
  G_OBJECT_CLASS (fb_class_page_parent_class)->finalize (object);
}

static void
fb_class_page_class_init (FbClassPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_class_page_finalize;
  widget_class->map = fb_class_page_map;
  widget_class->unmap = fb_class_page_unmap;
  gtk_widget_class_set_css_name (widget_class, "classroom");
  gtk_widget_class_install_action (widget_class, "class.leave", NULL, activate_leave);
  left_signal =
      g_signal_new ("left", FB_TYPE_CLASS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_class_page_init (FbClassPage *self)
{
}

static GtkWidget *
add_part (FbClassPage *self, GtkWidget *part)
{
  gtk_stack_add_child (self->stack, part);
  return part;
}

GtkWidget *
fb_class_page_new (FbSession *session)
{
  FbClassPage *self = g_object_new (FB_TYPE_CLASS_PAGE, "vexpand", TRUE, NULL);
  GtkWidget *spinner = g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, "height-request", 32, NULL);

  self->watch = fb_class_watch_obtain (session);
  self->stack = g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  self->waiting = add_part (self, g_object_new (ADW_TYPE_STATUS_PAGE, "child", spinner, NULL));
  self->setup = add_part (self, fb_class_setup_new (self->watch));
  self->board = add_part (self, fb_class_board_new (self->watch));
  self->results = add_part (self, fb_class_results_new (self->watch));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
  g_signal_connect_swapped (self->board, "looked", G_CALLBACK (leave), self);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (arrange), self, G_CONNECT_SWAPPED);
  arrange (self);
  return GTK_WIDGET (self);
}
