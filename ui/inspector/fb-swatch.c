#include "ui/inspector/fb-swatch.h"

#include "widgets-lib/instruments/fb-instrument-type.h"

#include <glib/gi18n-lib.h>

#define COLOURS_IN_A_ROW 7

static GdkRGBA
parse (const char *text)
{
  FbColour colour = 0;

  fb_colour_parse (text, &colour);
  return (GdkRGBA){ (colour >> 24) / 255.f, (colour >> 16 & 255) / 255.f, (colour >> 8 & 255) / 255.f,
                    (colour & 255) / 255.f };
}

static char *
dup_word (const GdkRGBA *rgba)
{
  FbColour colour = (FbColour) (lroundf (rgba->red * 255) << 24 | lroundf (rgba->green * 255) << 16 |
                                lroundf (rgba->blue * 255) << 8 | lroundf (rgba->alpha * 255));
  FbColour named;

  for (const char *const *name = fb_colour_list_names (); *name; name++)
    if (fb_colour_parse (*name, &named) && named == colour)
      return g_strdup (*name);
  return (colour & 255) == 255 ? g_strdup_printf ("#%06x", colour >> 8) : g_strdup_printf ("#%08x", colour);
}

static void
show_entry (GtkColorChooser *button, GtkEntry *entry)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  GdkRGBA rgba = parse (*text ? text : "grey");

  gtk_color_chooser_set_rgba (button, &rgba);
  gtk_widget_set_opacity (GTK_WIDGET (button), *text ? 1 : 0.35);
}

static void
on_chosen (GtkColorChooser *button, GtkEntry *entry)
{
  g_autofree char *word = NULL;
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (button, &rgba);
  word = dup_word (&rgba);
  gtk_editable_set_text (GTK_EDITABLE (entry), word);
  g_signal_emit_by_name (entry, "activate");
}

/* A palette makes the button build its dialog, which is slow, so this waits for the first click. */
static void
on_first_click (GtkWidget *inner, GtkColorChooser *button)
{
  g_autoptr (GArray) palette = g_array_new (FALSE, FALSE, sizeof (GdkRGBA));

  for (const char *const *name = fb_colour_list_names (); *name; name++)
    g_array_append_vals (palette, (GdkRGBA[]){ parse (*name) }, 1);
  gtk_color_chooser_add_palette (button, GTK_ORIENTATION_HORIZONTAL, COLOURS_IN_A_ROW, (int) palette->len,
                                 (GdkRGBA *) (gpointer) palette->data);
  g_signal_handlers_disconnect_by_func (inner, on_first_click, button);
}

GtkWidget *
fb_swatch_new (GtkEntry *entry)
{
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "modal", TRUE, "tooltip-text",
                                    _ ("Choose a Colour"), "title", _ ("Choose a Colour"), NULL);
  GtkWidget *inner = gtk_widget_get_first_child (button);

  gtk_accessible_update_property (GTK_ACCESSIBLE (inner), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Choose a Colour"), -1);
  g_signal_connect (inner, "clicked", G_CALLBACK (on_first_click), button);
  g_signal_connect_object (button, "color-set", G_CALLBACK (on_chosen), entry, 0);
  g_signal_connect_object (entry, "changed", G_CALLBACK (show_entry), button, G_CONNECT_SWAPPED);
  show_entry (GTK_COLOR_CHOOSER (button), entry);
  return button;
}
