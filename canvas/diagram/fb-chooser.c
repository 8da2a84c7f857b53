#include "canvas/diagram/fb-chooser.h"

#include "canvas/diagram/fb-addition.h"
#include "canvas/fb-glyph.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-tree.h"

#include <glib/gi18n-lib.h>

#define N_ROWS 7
#define ROW_HEIGHT 34
#define ICON_SIZE 24
#define WIDTH 380

typedef struct
{
  const char *word, *name, *summary;
  const FbAlgorithm *picture;
} Choice;

struct _FbChooser
{
  GtkPopover parent_instance;

  GtkWidget *entry;
  GtkListBox *list;
  GArray *choices;
  FbChooserPurpose purpose;
};

G_DEFINE_FINAL_TYPE (FbChooser, fb_chooser, GTK_TYPE_POPOVER)

static const FbAlgorithm FLAG = { .glyph = "M 8 30 L 70 30 L 92 50 L 70 70 L 8 70 Z" };
static const FbAlgorithm BOX = { .glyph = "M 10 18 L 90 18 L 90 82 L 10 82 Z M 24 38 L 62 38" };

static const Choice PLAIN[] = {
  { FB_ADD_VARIABLE, N_ ("Variable"), N_ ("A constant, or a value that an operator sets"), &FLAG },
  { FB_ADD_NOTE, N_ ("Note"), N_ ("Text on the diagram"), &BOX },
  { FB_ADD_FRAME, N_ ("Frame"), N_ ("A titled box round other blocks"), &BOX },
};

static const Choice PORTS[] = {
  { FB_ADD_INPUT, N_ ("Input"), N_ ("A port of this composite"), &FLAG },
  { FB_ADD_PARAMETER, N_ ("Parameter"), N_ ("A port of this composite"), &FLAG },
  { FB_ADD_OUTPUT, N_ ("Output"), N_ ("A port of this composite"), &FLAG },
};

static void
draw_icon (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer picture)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &colour);
  gdk_cairo_set_source_rgba (cr, &colour);
  fb_glyph_draw (cr, picture, 0, (height - ICON_SIZE) / 2.0, ICON_SIZE);
}

static GtkWidget *
new_label (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                       "max-width-chars", 20, NULL);
}

static void
add_row (FbChooser *self, const Choice *choice)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *icon = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", ICON_SIZE, "content-height",
                                  ICON_SIZE, "margin-start", 4, NULL);
  const FbOrigin *origin = fb_algorithm_get_origin (choice->picture);
  GtkWidget *summary = new_label (_ (choice->summary));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "height-request", ROW_HEIGHT,
                                 "focusable", FALSE, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (icon), draw_icon, (gpointer) choice->picture, NULL);
  g_object_set (summary, "hexpand", TRUE, "max-width-chars", 1, NULL);
  gtk_widget_add_css_class (summary, "dim-label");
  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box), new_label (choice->name));
  gtk_box_append (GTK_BOX (box), summary);
  if (origin)
    {
      gtk_box_append (GTK_BOX (box), new_label (origin->library));
      gtk_widget_add_css_class (gtk_widget_get_last_child (box), "caption");
    }
  g_object_set_data (G_OBJECT (row), "fb-word", (gpointer) choice->word);
  gtk_list_box_append (self->list, row);
}

typedef enum
{
  IS_NAME,
  STARTS_NAME,
  IN_NAME,
  IN_SUMMARY,
  NO_MATCH,
} Match;

static Match
match (const Choice *choice, const char *wanted)
{
  g_autofree char *name = g_utf8_casefold (choice->name, -1);
  g_autofree char *summary = g_utf8_casefold (_ (choice->summary), -1);

  if (g_str_has_prefix (name, wanted))
    return g_str_equal (name, wanted) ? IS_NAME : STARTS_NAME;
  return strstr (name, wanted) ? IN_NAME : strstr (summary, wanted) ? IN_SUMMARY : NO_MATCH;
}

static void
fill (FbChooser *self)
{
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->entry)), -1);
  int n_rows = 0;

  g_strstrip (wanted);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (Match quality = IS_NAME; quality < NO_MATCH; quality++)
    for (guint i = 0; i < self->choices->len && n_rows < N_ROWS; i++)
      if (match (&g_array_index (self->choices, Choice, i), wanted) == quality)
        {
          add_row (self, &g_array_index (self->choices, Choice, i));
          n_rows++;
        }
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
choose (FbChooser *self, GtkListBoxRow *row)
{
  if (!row)
    return;

  /* The choice may open another popover, which takes this one's place. */
  g_object_ref (self);
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit_by_name (self, "chosen", g_object_get_data (G_OBJECT (row), "fb-word"));
  g_object_unref (self);
}

static void
choose_selected (FbChooser *self)
{
  choose (self, gtk_list_box_get_selected_row (self->list));
}

static gboolean
on_key_pressed (FbChooser *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  if (row && (row = gtk_list_box_get_row_at_index (
                  self->list, MAX (gtk_list_box_row_get_index (row) + (key == GDK_KEY_Up ? -1 : 1), 0))))
    gtk_list_box_select_row (self->list, row);
  return GDK_EVENT_STOP;
}

static gboolean
has_fluid_port (const FbAlgorithm *algorithm)
{
  for (int p = 0; p < algorithm->n_ports; p++)
    if (algorithm->ports[p].type == FB_FLUID)
      return TRUE;
  return FALSE;
}

static void
add_algorithm (FbChooser *self, const FbAlgorithm *algorithm)
{
  if (algorithm && (self->purpose != FB_CHOOSE_EQUIPMENT || has_fluid_port (algorithm)))
    g_array_append_vals (self->choices,
                         &(Choice){ algorithm->name, algorithm->name, algorithm->summary, algorithm }, 1);
}

static void
add_plain (FbChooser *self, const Choice *choices, guint n_choices)
{
  for (guint i = 0; i < n_choices; i++)
    g_array_append_vals (
        self->choices,
        &(Choice){ choices[i].word, _ (choices[i].name), choices[i].summary, choices[i].picture }, 1);
}

FbChooser *
fb_chooser_new (const FbModel *model, FbId sheet, FbChooserPurpose purpose)
{
  FbChooser *self = g_object_new (FB_TYPE_CHOOSER, NULL);
  const char *prompts[] = { [FB_CHOOSE_ADDITION] = _ ("Type the block to add"),
                            [FB_CHOOSE_ALGORITHM] = _ ("Type the new algorithm"),
                            [FB_CHOOSE_EQUIPMENT] = _ ("Type the equipment to add") };
  const char *prompt = prompts[purpose];
  gboolean adds = purpose == FB_CHOOSE_ADDITION;
  const GPtrArray *algorithms = fb_model_get_libraries (model)->algorithms;
  g_autoptr (FbTree) tree = fb_tree_new (model);

  self->purpose = purpose;
  if (adds && sheet && fb_model_get (model, sheet)->kind == FB_ITEM_COMPOSITE)
    add_plain (self, PORTS, G_N_ELEMENTS (PORTS));
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_COMPOSITE, item));)
    if (item->id != sheet)
      add_algorithm (
          self, fb_composite_describe_members (model, item, fb_tree_get_children (tree, item->id), NULL));
  for (guint i = 0; i < algorithms->len; i++)
    add_algorithm (self, algorithms->pdata[i]);
  if (adds)
    add_plain (self, PLAIN, G_N_ELEMENTS (PLAIN));

  g_object_set (self->entry, "placeholder-text", prompt, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, prompt, -1);
  fill (self);
  return self;
}

static void
fb_chooser_finalize (GObject *object)
{
  g_array_unref (FB_CHOOSER (object)->choices);
  G_OBJECT_CLASS (fb_chooser_parent_class)->finalize (object);
}

static void
fb_chooser_class_init (FbChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_chooser_finalize;
  g_signal_new ("chosen", FB_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
fb_chooser_init (FbChooser *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *nothing = gtk_label_new (_ ("No block matches. Try another word."));
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  self->entry = gtk_search_entry_new ();
  self->list =
      g_object_new (GTK_TYPE_LIST_BOX, "width-request", WIDTH, "height-request", N_ROWS * ROW_HEIGHT, NULL);
  gtk_widget_add_css_class (nothing, "dim-label");
  gtk_list_box_set_placeholder (self->list, nothing);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Blocks"),
                                  -1);
  gtk_box_append (GTK_BOX (box), self->entry);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->list));
  gtk_popover_set_child (GTK_POPOVER (self), box);

  /* It comes after the input method, whose candidates the same keys choose. */
  gtk_widget_add_controller (self->entry, keys);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (choose_selected), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_popover_popdown), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (choose), self);
}
