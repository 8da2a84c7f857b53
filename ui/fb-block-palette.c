#include "ui/fb-block-palette.h"

#include "canvas/fb-drag.h"
#include "engine/algorithms/fb-registry.h"
#include "ui/fb-glyph-icon.h"

#include <glib/gi18n-lib.h>

struct _FbBlockPalette
{
  AdwBin parent_instance;

  GtkEditable *palette_search;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (FbBlockPalette, fb_block_palette, ADW_TYPE_BIN)

static guint chosen_signal;

typedef enum
{
  MATCH_NONE,
  MATCH_WORDS,
  MATCH_START_OF_NAME,
  MATCH_NAME,
} Match;

static const FbAlgorithm *
get_algorithm (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "algorithm");
}

static char *
dup_block (GtkWidget *row)
{
  return g_strdup (g_object_get_data (G_OBJECT (row), "block"));
}

static Match
match_row (FbBlockPalette *self, GtkListBoxRow *row)
{
  const FbAlgorithm *algorithm = get_algorithm (row);
  g_autofree char *wanted = g_strstrip (g_utf8_casefold (gtk_editable_get_text (self->palette_search), -1));
  g_autofree char *name = g_utf8_casefold (algorithm->name, -1);
  g_autofree char *about =
      g_strjoin (" ", name, _ (algorithm->name), _ (algorithm->summary), _ (algorithm->group), NULL);
  g_autofree char *folded = g_utf8_casefold (about, -1);
  g_auto (GStrv) words = g_strsplit (wanted, " ", -1);

  if (g_str_has_prefix (name, wanted))
    return g_str_equal (name, wanted) ? MATCH_NAME : MATCH_START_OF_NAME;
  for (char **word = words; *word; word++)
    if (!strstr (folded, *word))
      return MATCH_NONE;
  return MATCH_WORDS;
}

static gboolean
filter_row (GtkListBoxRow *row, gpointer self)
{
  return match_row (self, row) != MATCH_NONE;
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer unused)
{
  const char *group = get_algorithm (row)->group;

  if (before && g_str_equal (group, get_algorithm (before)->group))
    gtk_list_box_row_set_header (row, NULL);
  else if (!gtk_list_box_row_get_header (row))
    {
      GtkWidget *header = g_object_new (GTK_TYPE_LABEL, "label", _ (group), "xalign", 0.0, NULL);

      gtk_widget_add_css_class (header, "section");
      gtk_list_box_row_set_header (row, header);
    }
}

/* Selects the best match, which is the one that Enter adds. */
static void
on_search_changed (FbBlockPalette *self)
{
  GtkListBoxRow *best = NULL, *row;
  Match best_match = MATCH_NONE;

  gtk_list_box_invalidate_filter (self->list);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    if (match_row (self, row) > best_match)
      {
        best = row;
        best_match = match_row (self, row);
      }
  gtk_list_box_select_row (self->list, *gtk_editable_get_text (self->palette_search) ? best : NULL);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

static void
on_row_activated (FbBlockPalette *self, GtkListBoxRow *row)
{
  g_signal_emit (self, chosen_signal, 0, g_object_get_data (G_OBJECT (row), "block"));
}

static void
on_search_activated (FbBlockPalette *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (!row)
    return;
  on_row_activated (self, row);
  gtk_editable_set_text (self->palette_search, "");
}

static void
on_search_stopped (FbBlockPalette *self)
{
  gtk_editable_set_text (self->palette_search, "");
}

static void
add_row (FbBlockPalette *self, const FbAlgorithm *algorithm, const char *block, const char *title)
{
  g_autofree char *name = g_strconcat ("block:", block, NULL);
  g_autofree char *tooltip =
      g_strjoin ("\n\n", _ (algorithm->summary), algorithm->help ? _ (algorithm->help) : NULL, NULL);
  GtkWidget *icon = g_object_new (FB_TYPE_GLYPH_ICON, "width-request", 24, "height-request", 24, NULL);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, "name", name, "tooltip-text", tooltip, NULL);

  fb_glyph_icon_set_algorithm (FB_GLYPH_ICON (icon), algorithm);
  gtk_box_append (GTK_BOX (content), icon);
  gtk_box_append (GTK_BOX (content), gtk_label_new (title));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _ (algorithm->summary), -1);
  g_object_set_data (G_OBJECT (row), "algorithm", (gpointer) algorithm);
  g_object_set_data (G_OBJECT (row), "block", (gpointer) block);
  fb_drag_source_attach (row, FB_TYPE_BLOCK_DRAG, dup_block);
  gtk_list_box_append (self->list, row);
}

static void
fb_block_palette_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_BLOCK_PALETTE);
  G_OBJECT_CLASS (fb_block_palette_parent_class)->dispose (object);
}

static void
fb_block_palette_class_init (FbBlockPaletteClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_block_palette_dispose;
  chosen_signal = g_signal_new ("chosen", FB_TYPE_BLOCK_PALETTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-block-palette.ui");
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, palette_search);
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, scroller);
  gtk_widget_class_bind_template_child (widget_class, FbBlockPalette, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
fb_block_palette_init (FbBlockPalette *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  add_row (self, &fb_variable_picture, FB_DRAG_VARIABLE, _ (fb_variable_picture.name));
  add_row (self, &fb_note_picture, FB_DRAG_NOTE, _ (fb_note_picture.name));
  for (int i = 0; i < fb_registry_count (); i++)
    add_row (self, fb_registry_get (i), fb_registry_get (i)->name, fb_registry_get (i)->name);

  gtk_list_box_set_filter_func (self->list, filter_row, self, NULL);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
}

void
fb_block_palette_search (FbBlockPalette *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->palette_search));
  gtk_editable_select_region (self->palette_search, 0, -1);
}
