#include "ui/fb-example-card.h"

#include "canvas/diagram/fb-diagram-picture.h"
#include "engine/commands/fb-load.h"
#include "engine/language/fb-language.h"
#include "ui/fb-projects.h"

#include <adwaita.h>

struct _FbExampleCard
{
  GtkButton parent_instance;

  GtkDrawingArea *picture;
  GtkLabel *title, *description;
  FbModel *model;
};

G_DEFINE_FINAL_TYPE (FbExampleCard, fb_example_card, GTK_TYPE_BUTTON)

GFile *
fb_example_dup_script (const char *name)
{
  g_autofree char *file_name = g_strconcat (name, FB_SCRIPT_SUFFIX, NULL);
  g_autofree char *translated = fb_language_find_example (file_name);
  g_autofree char *uri = g_strconcat ("resource:///org/flyball/Flyball/examples/", file_name, NULL);

  return translated ? g_file_new_for_path (translated) : g_file_new_for_uri (uri);
}

/* An example starts with two comments: its title and its description. */
static char *
dup_comment (const char *name, guint line)
{
  g_autoptr (GFile) script = fb_example_dup_script (name);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (!g_file_load_contents (script, NULL, &text, NULL, NULL, NULL))
    return g_strdup (name);
  lines = g_strsplit (text, "\n", 3);
  g_return_val_if_fail (line < g_strv_length (lines) && lines[line][0] == '#', g_strdup (name));
  return g_strdup (g_strstrip (lines[line] + 1));
}

char *
fb_example_dup_title (const char *name)
{
  return dup_comment (name, 0);
}

static void
draw_picture (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FbExampleCard *self = data;

  fb_diagram_picture_draw (cr, self->model, width, height,
                           adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

static void
fb_example_card_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_EXAMPLE_CARD);
  g_clear_pointer (&FB_EXAMPLE_CARD (object)->model, fb_model_free);
  G_OBJECT_CLASS (fb_example_card_parent_class)->dispose (object);
}

static void
fb_example_card_class_init (FbExampleCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_example_card_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-example-card.ui");
  gtk_widget_class_bind_template_child (widget_class, FbExampleCard, picture);
  gtk_widget_class_bind_template_child (widget_class, FbExampleCard, title);
  gtk_widget_class_bind_template_child (widget_class, FbExampleCard, description);
}

static void
fb_example_card_init (FbExampleCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self->picture, G_CONNECT_SWAPPED);
}

GtkWidget *
fb_example_card_new (const char *name)
{
  g_autofree char *widget_name = g_strconcat ("example:", name, NULL);
  g_autofree char *title = fb_example_dup_title (name);
  g_autofree char *description = dup_comment (name, 1);
  g_autoptr (GFile) script = fb_example_dup_script (name);
  g_autoptr (GError) error = NULL;
  FbExampleCard *self = g_object_new (FB_TYPE_EXAMPLE_CARD, "name", widget_name, "action-target",
                                      g_variant_new_string (name), "action-name", "win.open-example", NULL);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->description, description);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);

  self->model = fb_model_load_script (script, &error);
  if (self->model)
    gtk_drawing_area_set_draw_func (self->picture, draw_picture, self, NULL);
  else
    g_critical ("%s", error->message);
  return GTK_WIDGET (self);
}
