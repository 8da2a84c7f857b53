#include "ui/class/fb-class-bar.h"

#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_CLASS_BAR (fb_class_bar_get_type ())
G_DECLARE_FINAL_TYPE (FbClassBar, fb_class_bar, FB, CLASS_BAR, GtkBox)

struct _FbClassBar
{
  GtkBox parent_instance;

  GtkWidget *whose, *detail, *steps, *next;
  GtkWidget *run_bar;
  FbClassWatch *watch;
};

G_DEFINE_FINAL_TYPE (FbClassBar, fb_class_bar, GTK_TYPE_BOX)

static guint returned_signal;

static void
show_plant (FbClassBar *self, const FbClassOverview *overview, const FbClassPlant *plant)
{
  g_autofree char *users = g_strjoinv (_ (", "), plant->users);
  g_autofree char *whose = g_strdup_printf (_ ("The plant of %s"), plant->crew);
  g_autofree char *place = g_strdup_printf (_ ("%u of %u"), plant->number, overview->plants->len);
  g_autofree char *detail = g_strjoin (" · ", place, g_str_equal (users, plant->crew) ? NULL : users, NULL);

  fb_show_text (self->whose, whose);
  fb_show_text (self->detail, detail);
}

static void
show (FbClassBar *self)
{
  const FbClassOverview *overview = fb_class_watch_get_overview (self->watch);
  gboolean has_class = overview && overview->phase == FB_CLASS_UNDER_WAY;
  gboolean is_shown = fb_class_watch_is_shown (self->watch);
  const FbClassPlant *plant = has_class ? fb_class_watch_get_plant (self->watch, overview->here) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), has_class && !is_shown);
  gtk_widget_set_visible (self->steps, plant && overview->plants->len > 1);
  gtk_widget_set_sensitive (self->run_bar, !(has_class && is_shown));
  fb_set_style (self, "looking", plant != NULL);
  if (plant)
    show_plant (self, overview, plant);
  else if (has_class)
    {
      fb_show_text (self->whose, _ ("The project’s own plant"));
      fb_show_text (self->detail, _ ("A class is under way. What is done here does not reach its plants."));
    }
}

static void
on_step_clicked (FbClassBar *self, GtkWidget *button)
{
  const FbClassOverview *overview = fb_class_watch_get_overview (self->watch);
  guint n = overview->plants->len, step = button == self->next ? 1 : n - 1;

  if (n > 0)
    fb_class_watch_order (self->watch, FB_ASK_CLASS_LOOK,
                          g_variant_new ("(u)", (overview->here + n - 1 + step) % n + 1), self, NULL);
}

static void
on_return_clicked (FbClassBar *self)
{
  g_signal_emit (self, returned_signal, 0);
}

static GtkWidget *
add_step (FbClassBar *self, const char *name, const char *label, const char *icon)
{
  GtkWidget *button = fb_add_button (self->steps, name, label, icon, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_step_clicked), self);
  return button;
}

GtkWidget *
fb_class_bar_new (FbSession *session, GtkWidget *run_bar)
{
  FbClassBar *self = g_object_new (FB_TYPE_CLASS_BAR, "spacing", 10, NULL);
  GtkWidget *box = GTK_WIDGET (self);

  self->watch = fb_class_watch_obtain (session);
  self->run_bar = g_object_ref (run_bar);
  gtk_box_append (GTK_BOX (self), gtk_image_new_from_icon_name ("system-users-symbolic"));
  self->whose = fb_add_label (box, NULL, "heading");
  self->detail = fb_add_label (box, NULL, "numeric");
  gtk_widget_set_hexpand (self->detail, TRUE);
  self->steps = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 0, "linked");
  add_step (self, "previous", _ ("Previous Plant"), "go-previous-symbolic");
  self->next = add_step (self, "next", _ ("Next Plant"), "go-next-symbolic");
  g_signal_connect_swapped (fb_add_button (box, "return", _ ("Back to the Class"), NULL, NULL), "clicked",
                            G_CALLBACK (on_return_clicked), self);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (show), self, G_CONNECT_SWAPPED);
  show (self);
  return box;
}

static void
fb_class_bar_finalize (GObject *object)
{
  FbClassBar *self = FB_CLASS_BAR (object);

  gtk_widget_set_sensitive (self->run_bar, TRUE);
  g_object_unref (self->run_bar);
  g_object_unref (self->watch);
  G_OBJECT_CLASS (fb_class_bar_parent_class)->finalize (object);
}

static void
fb_class_bar_class_init (FbClassBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_class_bar_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "classbar");
  returned_signal =
      g_signal_new ("returned", FB_TYPE_CLASS_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_class_bar_init (FbClassBar *self)
{
}
