#include "ui/lessons/fb-name-entry.h"

#include "ui/common/fb-lists.h"
#include "ui/find/fb-session-catalog.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED 60

typedef struct
{
  FbSession *session;
  FbNames names;
  GtkWidget *entry, *popover, *search, *list, *remark;
} Finder;

typedef struct
{
  int score;
  FbRef subject;
} Match;

static Finder *
get_finder (GtkWidget *entry)
{
  return g_object_get_data (G_OBJECT (entry), "fb-finder");
}

static void
finder_free (gpointer data)
{
  Finder *self = data;

  g_object_unref (self->session);
  g_free (self);
}

static gboolean
suits (const Finder *self, const FbItem *item, FbRef subject)
{
  FbVariableInfo info;

  if (item->kind == FB_ITEM_ALARM)
    return (self->names & FB_NAMES_ALARMS) != 0;
  if (item->kind == FB_ITEM_MALFUNCTION)
    return (self->names & FB_NAMES_MALFUNCTIONS) != 0;
  if (item->scope == FB_SCOPE_MEMBER ||
      !fb_model_describe (fb_session_get_model (self->session), subject, &info) || info.type == FB_FLUID)
    return FALSE;
  return (self->names & FB_NAMES_TAGS) || ((self->names & FB_NAMES_CONTROLS) && info.flags) ||
         ((self->names & FB_NAMES_COEFFICIENTS) && info.type == FB_REAL && !info.writer.id);
}

static int
compare_scores (gconstpointer a, gconstpointer b)
{
  return ((const Match *) b)->score - ((const Match *) a)->score;
}

/* The catalogue has only outputs. The first word must be found in the module, which spares most keys. */
static void
add_coefficients (const Finder *self, const FbSearch *search, GArray *matches)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbCatalog *catalog = fb_session_get_catalog (self->session);
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autofree char *word = g_strndup (typed, strcspn (typed, ". "));
  g_autoptr (FbSearch) first = fb_search_new (word);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      const char *module_key = fb_catalog_get_entries (catalog, item->id)->key;

      if (item->kind != FB_ITEM_MODULE || item->scope != FB_SCOPE_PLANT || !module_key ||
          !fb_search_matches (first, module_key))
        continue;
      for (int p = 0; p < item->n_bindings; p++)
        {
          const FbPort *port = &item->module.shape->ports[p];
          Match match = { 1, fb_module_get_port (item, p) };
          g_autofree char *tag = NULL, *key = NULL;

          if (port->role != FB_COEFFICIENT || port->type != FB_REAL || item->bindings[p].to.id)
            continue;
          if (!fb_search_is_empty (search))
            {
              tag = fb_item_dup_tag (item, match.subject);
              key = fb_search_make_key (
                  tag, (const char *[]){ item->module.shape->algorithm->name, item->desc, NULL });
              match.score = fb_search_score (search, key);
            }
          if (match.score > 0)
            g_array_append_val (matches, match);
        }
    }
}

static GArray *
list_matches (const Finder *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbCatalog *catalog = fb_session_get_catalog (self->session);
  g_autoptr (FbSearch) search = fb_search_new (gtk_editable_get_text (GTK_EDITABLE (self->search)));
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (Match));

  if (self->names & FB_NAMES_COEFFICIENTS)
    add_coefficients (self, search, matches);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    for (const FbEntry *entry = fb_catalog_get_entries (catalog, item->id); entry->key; entry++)
      if (fb_search_matches (search, entry->key) && suits (self, item, entry->subject))
        {
          /* With nothing typed, what someone has troubled to name comes first. */
          Match match = { fb_search_is_empty (search)
                              ? entry->subject.port == 0 && item->scope == FB_SCOPE_PLANT
                              : fb_search_score (search, entry->key),
                          entry->subject };

          g_array_append_val (matches, match);
        }
  g_array_sort (matches, compare_scores);
  return matches;
}

static void
fill (Finder *self)
{
  g_autoptr (GArray) matches = list_matches (self);
  g_autofree char *more =
      g_strdup_printf (_ ("The first %d of %u. Type more to narrow them down."), MOST_LISTED, matches->len);

  fb_empty_list (GTK_LIST_BOX (self->list));
  for (guint i = 0; i < MIN (matches->len, MOST_LISTED); i++)
    {
      FbRef subject = g_array_index (matches, Match, i).subject;
      const FbItem *item = fb_model_get (fb_session_get_model (self->session), subject.id);
      g_autofree char *name = fb_item_dup_tag (item, subject);
      GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 12, NULL);

      g_object_set (fb_add_label (line, name, NULL), "width-chars", 15, "ellipsize", PANGO_ELLIPSIZE_NONE,
                    NULL);
      gtk_label_set_max_width_chars (GTK_LABEL (fb_add_label (line, item->desc, "dim-label")), 40);
      gtk_list_box_append (GTK_LIST_BOX (self->list), line);
    }
  fb_show_remark (self->remark, matches->len == 0            ? _ ("Nothing suits. Try other words.")
                                : matches->len > MOST_LISTED ? more
                                                             : NULL);
}

static void
pick (Finder *self, GtkListBoxRow *row)
{
  GtkWidget *button = gtk_widget_get_parent (self->popover), *next = gtk_widget_get_parent (self->entry);
  GtkWidget *name = gtk_widget_get_first_child (gtk_list_box_row_get_child (row));

  gtk_editable_set_text (GTK_EDITABLE (self->entry), gtk_label_get_text (GTK_LABEL (name)));
  gtk_menu_button_popdown (GTK_MENU_BUTTON (button));
  do
    next = gtk_widget_get_next_sibling (next);
  while (next && !(GTK_IS_ENTRY (next) && gtk_widget_get_visible (next)));

  gtk_widget_grab_focus (next ? next : self->entry);
  if (!next || gtk_entry_get_text_length (GTK_ENTRY (next)) > 0)
    g_signal_emit_by_name (self->entry, "activate");
}

static void
pick_first (Finder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0);

  if (row)
    pick (self, row);
}

static void
on_shown (Finder *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  fill (self);
  gtk_widget_grab_focus (self->search);
}

/* Only when it is first wanted, since a form has many of them. */
static void
make_popover (GtkMenuButton *button, gpointer data)
{
  Finder *self = data;
  GtkWidget *column;

  if (self->popover)
    return;
  column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, NULL);
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Name or description"), NULL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  fb_name_control (self->search, _ ("Search"));
  gtk_box_append (GTK_BOX (column), self->search);
  gtk_box_append (GTK_BOX (column),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "width-request", 400, "height-request", 240, "child", self->list, NULL));
  self->remark = fb_add_wrapping_label (column, "dim-label caption");
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", column, NULL);
  gtk_widget_add_css_class (self->popover, "names");

  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (pick_first), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_menu_button_popdown), button);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (pick), self);
  g_signal_connect_swapped (self->popover, "show", G_CALLBACK (on_shown), self);
  gtk_menu_button_set_popover (button, self->popover);
}

GtkWidget *
fb_add_name_entry (GtkWidget *box, FbSession *session, FbNames names)
{
  Finder *self = g_new0 (Finder, 1);
  GtkWidget *pair = fb_add_box (box, GTK_ORIENTATION_HORIZONTAL, 0, "linked");
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "name", "browse", "icon-name", "edit-find-symbolic",
                                    "tooltip-text", _ ("Choose from a List"), NULL);

  self->session = g_object_ref (session);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 10, "max-width-chars", 10, "hexpand", TRUE,
                              "truncate-multiline", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (self->entry), "fb-finder", self, finder_free);
  fb_name_control (button, _ ("Choose from a List"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), make_popover, self, NULL);
  gtk_box_append (GTK_BOX (pair), self->entry);
  gtk_box_append (GTK_BOX (pair), button);
  fb_name_entry_offer (self->entry, names);
  return self->entry;
}

void
fb_name_entry_offer (GtkWidget *entry, FbNames names)
{
  get_finder (entry)->names = names;
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), names == FB_NAMES_ALARMS         ? _ ("Alarm")
                                                     : names == FB_NAMES_MALFUNCTIONS ? _ ("Malfunction")
                                                     : names == FB_NAMES_CONTROLS     ? _ ("Control")
                                                                                      : _ ("Tag"));
}

void
fb_name_entry_set_visible (GtkWidget *entry, gboolean visible)
{
  gtk_widget_set_visible (gtk_widget_get_parent (entry), visible);
}

gboolean
fb_name_entry_describe (GtkWidget *entry, FbVariableInfo *info)
{
  const FbModel *model = fb_session_get_model (get_finder (entry)->session);
  g_autofree char *tag = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  FbRef variable;

  return *tag && fb_model_resolve (model, tag, &variable, NULL) && fb_model_describe (model, variable, info);
}
