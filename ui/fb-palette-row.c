#include "ui/fb-palette-row.h"

#include "canvas/fb-drag.h"
#include "ui/fb-glyph-icon.h"
#include "ui/libraries/fb-library-words.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (FbPaletteRow, fb_palette_row, GTK_TYPE_LIST_BOX_ROW)

static void
fb_palette_row_finalize (GObject *object)
{
  FbPaletteRow *self = FB_PALETTE_ROW (object);

  g_free (self->block);
  g_free (self->key);
  g_free (self->help_key);
  G_OBJECT_CLASS (fb_palette_row_parent_class)->finalize (object);
}

static void
fb_palette_row_class_init (FbPaletteRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_palette_row_finalize;
}

static void
fb_palette_row_init (FbPaletteRow *self)
{
}

static FbPaletteRow *
row_new (const char *prefix, const char *name, GtkWidget *icon, const char *title)
{
  g_autofree char *widget_name = g_strconcat (prefix, name, NULL);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  FbPaletteRow *self = g_object_new (FB_TYPE_PALETTE_ROW, "child", content, "name", widget_name, NULL);

  gtk_box_append (GTK_BOX (content), icon);
  gtk_box_append (GTK_BOX (content),
                  g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return self;
}

FbPaletteRow *
fb_palette_row_new_heading (const char *group)
{
  GtkWidget *arrow = g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  FbPaletteRow *self = row_new ("group:", group, arrow, _ (group));

  self->heading = self;
  self->arrow = GTK_IMAGE (arrow);
  gtk_list_box_row_set_selectable (GTK_LIST_BOX_ROW (self), FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self), "group");
  fb_palette_row_set_open (self, FALSE);
  return self;
}

void
fb_palette_row_set_open (FbPaletteRow *self, gboolean is_open)
{
  self->is_open = is_open;
  gtk_image_set_from_icon_name (self->arrow, is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

/* In English as well as translated, and with "look-up" also as "lookup". */
static char *
make_key (const char *name, const char *const *texts, gsize n_texts)
{
  g_autoptr (GString) all = g_string_new (NULL);
  g_autofree char *plain = NULL;

  for (gsize i = 0; i < n_texts; i++)
    if (texts[i])
      g_string_append_printf (all, "%s %s ", texts[i], _ (texts[i]));
  plain = g_strdup (g_strdelimit (all->str, "\n", ' '));
  g_string_replace (all, "-", "", 0);
  return fb_search_make_key (name, (const char *[]){ plain, all->str, NULL });
}

static char *
dup_block (GtkWidget *row)
{
  return g_strdup (FB_PALETTE_ROW (row)->block);
}

/* What a row says of itself, untranslated. The first two count for more in a search. */
enum
{
  SUMMARY,
  GROUP,
  HELP,
  MORE,
  N_TEXTS
};

static FbPaletteRow *
member_new (FbPaletteRow *heading, GtkWidget *icon, const char *block, const char *title,
            const char *const texts[N_TEXTS])
{
  FbPaletteRow *self = row_new (heading->is_for_panels ? "instrument:" : "block:", block, icon, title);

  if (heading->is_for_panels)
    gtk_widget_add_css_class (GTK_WIDGET (self), "instrument");
  self->heading = heading;
  self->block = g_strdup (block);
  self->key = make_key (title, texts, HELP);
  self->help_key = make_key (title, texts, N_TEXTS);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), _ (texts[SUMMARY]));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ (texts[SUMMARY]), -1);
  fb_drag_source_attach (GTK_WIDGET (self), FB_TYPE_BLOCK_DRAG, dup_block);
  return self;
}

FbPaletteRow *
fb_palette_row_new (FbPaletteRow *heading, const FbAlgorithm *algorithm, const char *block, const char *title)
{
  GtkWidget *icon = g_object_new (FB_TYPE_GLYPH_ICON, "width-request", 24, "height-request", 24, NULL);

  fb_glyph_icon_set_algorithm (FB_GLYPH_ICON (icon), algorithm);
  return member_new (
      heading, icon, block, title,
      (const char *[]){ algorithm->summary, algorithm->group, algorithm->help, algorithm->equation });
}

FbPaletteRow *
fb_palette_row_new_from_library (FbPaletteRow *heading, const FbAlgorithm *algorithm, const FbModel *model)
{
  FbPaletteRow *self = fb_palette_row_new (heading, algorithm, algorithm->name, algorithm->name);
  const FbOrigin *origin = fb_algorithm_get_origin (algorithm);
  g_autofree char *title = fb_library_dup_title (origin->library, origin->version);
  g_autofree char *source = fb_algorithm_dup_source (algorithm, model);
  g_autofree char *tooltip = g_strjoin ("\n", algorithm->summary, source, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "hexpand", TRUE, "xalign", 1.0,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);

  self->is_from_library = TRUE;
  g_free (self->help_key);
  self->help_key = make_key (algorithm->name,
                             (const char *[]){ algorithm->summary, algorithm->group, algorithm->help,
                                               algorithm->equation, origin->library, origin->author },
                             N_TEXTS + 2);
  gtk_widget_add_css_class (label, "origin");
  gtk_box_append (GTK_BOX (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (self))), label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), g_strchug (tooltip));
  return self;
}

FbPaletteRow *
fb_palette_row_new_instrument (FbPaletteRow *heading, const FbInstrumentType *type)
{
  GtkWidget *icon = g_object_new (FB_TYPE_GLYPH_ICON, "width-request", 44, "height-request", 34, "margin-top",
                                  1, "margin-bottom", 1, NULL);

  fb_glyph_icon_set_instrument (FB_GLYPH_ICON (icon), type);
  return member_new (heading, icon, type->name, *type->name == '@' ? type->title : _ (type->title),
                     (const char *[]){ type->summary, type->group, type->help, type->name });
}

void
fb_palette_row_match (FbPaletteRow *self, const FbSearch *search)
{
  self->score =
      self->block ? fb_search_score (search, self->key) + fb_search_matches (search, self->help_key) : 0;
}
