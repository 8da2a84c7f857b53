#include "ui/instruct/fb-catalogue-pane.h"

#include "canvas/fb-access.h"
#include "engine/model/fb-training-keys.h"
#include "engine/model/fb-tree.h"
#include "ui/instruct/fb-inject-dialog.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/operate/fb-parts.h"
#include "ui/operate/fb-picker.h"

#define MOST_MALFUNCTIONS 100
#define MOST_VARIABLES 20

struct _FbCataloguePane
{
  GtkBox parent_instance;

  GtkWidget *search, *groups, *remark;
  FbSession *session;
};

G_DEFINE_FINAL_TYPE (FbCataloguePane, fb_catalogue_pane, GTK_TYPE_BOX)

static void
activate (GtkWidget *widget, const char *action, GVariant *id)
{
  FbCataloguePane *self = FB_CATALOGUE_PANE (widget);
  const FbItem *item = fb_model_get (fb_session_get_model (self->session), g_variant_get_uint32 (id));

  if (item && g_str_equal (action, "catalogue.inject"))
    fb_inject_dialog_present (GTK_WINDOW (gtk_widget_get_root (widget)), self->session, item);
  else if (item)
    fb_malfunction_editor_present (widget, self->session, item->id);
}

/* @groups has the cards by their titles. */
static GtkWidget *
add_row (FbCataloguePane *self, GHashTable *groups, const char *section, const FbItem *item)
{
  g_autofree char *name = g_strconcat ("catalogue:", item->name, NULL);
  GtkWidget *card = g_hash_table_lookup (groups, section), *row, *words;

  if (!card)
    {
      fb_add_label (self->groups, section, "section");
      card = fb_add_box (self->groups, GTK_ORIENTATION_VERTICAL, 0, "card");
      g_hash_table_insert (groups, (gpointer) section, card);
    }
  row = fb_add_box (card, GTK_ORIENTATION_HORIZONTAL, 4, "entry-row");
  words = fb_add_box (row, GTK_ORIENTATION_VERTICAL, 0, NULL);
  gtk_widget_set_name (row, name);
  g_object_set (words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  fb_show_remark (fb_add_wrapping_label (words, NULL), item->desc ? item->desc : item->name);
  fb_show_remark (fb_add_wrapping_label (words, "caption dim-label"), item->desc ? item->name : NULL);
  return row;
}

static void
set_action (GtkWidget *button, const char *action, GVariant *target)
{
  g_object_set (button, "action-target", target, "action-name", action, NULL);
}

static void
add_malfunction (FbCataloguePane *self, GHashTable *groups, const char *system, const FbItem *item)
{
  GtkWidget *row = add_row (self, groups, system ? system : _ ("Plant"), item);
  GtkWidget *edit = fb_add_button (row, "edit", _ ("Edit the Malfunction"), "document-edit-symbolic", NULL);

  gtk_widget_add_css_class (edit, "flat");
  set_action (edit, "catalogue.edit", g_variant_new_uint32 (item->id));
  set_action (fb_add_button (row, "inject", _ ("Inject…"), NULL, NULL), "catalogue.inject",
              g_variant_new_uint32 (item->id));
}

static gboolean
matches (const FbItem *item, const char *words)
{
  return fb_text_has (item->name, words) || fb_text_has (item->desc, words);
}

/* Returns how many there are, counting no further than one too many. */
static guint
add_variables (FbCataloguePane *self, const char *words)
{
  g_autoptr (GHashTable) groups = fb_name_table_new (NULL, NULL);
  guint n = 0;

  for (const FbItem *item = NULL;
       n <= MOST_VARIABLES &&
       (item = fb_model_next_of (fb_session_get_model (self->session), FB_ITEM_VARIABLE, item));)
    if (item->scope != FB_SCOPE_MEMBER && item->variable.type != FB_FLUID && matches (item, words) &&
        ++n <= MOST_VARIABLES)
      set_action (
          fb_add_button (add_row (self, groups, _ ("Variables"), item), "fail", _ ("Fail…"), NULL, NULL),
          "win.fail", g_variant_new_string (item->name));
  return n;
}

static void
fill (FbCataloguePane *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const char *words = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autoptr (GHashTable) groups = fb_name_table_new (NULL, NULL);
  guint n = 0, n_variables;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "catalogue.edit",
                                 fb_station_has_role (self->session, FB_ENGINEER));
  fb_empty_box (self->groups);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      const char *system = item->kind == FB_ITEM_MALFUNCTION ? fb_model_get_system (model, item) : NULL;

      if (item->kind == FB_ITEM_MALFUNCTION && (matches (item, words) || fb_text_has (system, words)) &&
          ++n <= MOST_MALFUNCTIONS)
        add_malfunction (self, groups, system, item);
    }
  n_variables = *words ? add_variables (self, words) : 0;
  fb_show_remark (
      self->remark,
      n > MOST_MALFUNCTIONS || n_variables > MOST_VARIABLES ? _ ("There are more. Search to find them.")
      : n + n_variables > 0                                 ? NULL
      : *words ? _ ("No malfunction or variable has those words. Try fewer.")
               : _ ("This project has no named malfunctions yet. Add one with the button above, or "
                    "search for a variable to fail."));
}

static void
on_model_changed (FbCataloguePane *self, const FbChanges *changes)
{
  gboolean is_searching = *gtk_editable_get_text (GTK_EDITABLE (self->search)) != '\0';

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);
      const FbItem *item = change->after ? change->after : change->before;

      if (item && (item->kind == FB_ITEM_MALFUNCTION || (is_searching && item->kind == FB_ITEM_VARIABLE)))
        {
          fill (self);
          return;
        }
    }
}

GtkWidget *
fb_catalogue_pane_new (FbSession *session)
{
  FbCataloguePane *self =
      g_object_new (FB_TYPE_CATALOGUE_PANE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "rejoined", G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (fill), NULL);
  return GTK_WIDGET (self);
}

static void
fb_catalogue_pane_finalize (GObject *object)
{
  g_object_unref (FB_CATALOGUE_PANE (object)->session);
  G_OBJECT_CLASS (fb_catalogue_pane_parent_class)->finalize (object);
}

static void
fb_catalogue_pane_class_init (FbCataloguePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_catalogue_pane_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "catalogue.inject", "u", activate);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "catalogue.edit", "u", activate);
}

static void
fb_catalogue_pane_init (FbCataloguePane *self)
{
  GtkWidget *bar = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, "bar");
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, "column");

  gtk_widget_add_css_class (GTK_WIDGET (self), "catalogue");
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "name", "catalogue-search", "hexpand", TRUE,
                               "placeholder-text", _ ("Find a malfunction or a variable"), NULL);
  fb_name_control (self->search, _ ("Find a malfunction or a variable"));
  gtk_box_append (GTK_BOX (bar), self->search);
  fb_add_button (bar, "catalogue-add", _ ("Add and Edit Malfunctions"), "list-add-symbolic",
                 "win.malfunctions");
  self->groups = fb_add_box (column, GTK_ORIENTATION_VERTICAL, 6, NULL);
  self->remark = fb_add_wrapping_label (column, "dim-label");
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "child", column,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
