#include "ui/links/fb-map-table-private.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-link-keys.h"
#include "engine/query/fb-search.h"
#include "engine/sdk/fb-words.h"
#include "ui/links/fb-link-fields.h"
#include "ui/links/fb-map-commands.h"

#include <glib/gi18n-lib.h>

enum
{
  NUMBER = FB_N_PROPERTIES,
  TAG,
  WAY,
  DESC,
  FIRST_KEY, /* and one for each of the kind's map keys */
};

typedef struct
{
  FbId id;
  FbLinkDirection direction; /* 0 if the link is not fit to start */
  guint32 unused_keys;       /* a bit for each */
} Row;

G_DEFINE_FINAL_TYPE (FbMapTable, fb_map_table, FB_TYPE_TABLE_PANE)

/* ---- Rows ---- */

static gboolean
matches (const FbSearch *search, const FbModel *model, const FbItem *map)
{
  const char *mention = fb_item_get_property (map, FB_TAG_KEY);
  g_autoptr (GString) stated = g_string_new (NULL);
  FbVariableInfo info = { 0 };
  g_autofree char *key = NULL;

  for (int i = 0; i < map->n_properties; i++)
    if (!g_str_equal (map->properties[i].key, FB_TAG_KEY) &&
        !g_str_equal (map->properties[i].key, FB_MAP_NUMBER_KEY))
      g_string_append_printf (stated, " %s", map->properties[i].value);
  fb_model_describe (model, fb_model_resolve_mention (model, mention), &info);
  key = fb_search_make_key (fb_get_mention (mention),
                            (const char *[]){ stated->str, map->desc ? map->desc : info.desc, NULL });
  return fb_search_matches (search, key);
}

static FbLinkDirection
get_direction (const FbLinkEntry *entry)
{
  return entry->is_writable || entry->direction == FB_LINK_IN ? entry->direction : FB_LINK_OUT;
}

static guint
refresh (FbTablePane *pane)
{
  FbMapTable *self = FB_MAP_TABLE (pane);
  const FbModel *model = fb_table_pane_get_model (pane);
  const FbItem *link = fb_model_get (model, self->link);
  g_autoptr (GPtrArray) maps = link ? fb_link_list_maps (model, link) : g_ptr_array_new ();
  g_autoptr (FbLinkSpec) spec = link ? fb_link_spec_new (model, link, NULL, NULL) : NULL;
  g_autoptr (FbSearch) search = fb_search_new (gtk_editable_get_text (self->filter));

  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < maps->len; i++)
    if (fb_search_is_empty (search) || matches (search, model, maps->pdata[i]))
      {
        Row row = { ((const FbItem *) maps->pdata[i])->id, spec ? get_direction (&spec->entries[i]) : 0 };

        for (guint key = 0; spec && spec->kind->uses_key && spec->kind->map_keys[key].name; key++)
          row.unused_keys |= (guint32) !spec->kind->uses_key (&spec->entries[i], key) << key;
        g_array_append_val (self->rows, row);
      }

  if (maps->len > 0)
    fb_table_pane_set_empty_text (pane, _ ("No Matching Maps"),
                                  _ ("Try fewer words, or part of a tag or an address."));
  else
    fb_table_pane_set_empty_text (
        pane, _ ("No Maps Yet"),
        _ ("A map says which tag crosses the link, and where. Choose Add Maps, or import a list of them."));
  return self->rows->len;
}

static FbRef
get_subject (FbTablePane *pane, guint row)
{
  return (FbRef){ g_array_index (FB_MAP_TABLE (pane)->rows, Row, row).id };
}

static FbRef
get_variable (FbTablePane *pane, guint row)
{
  const FbModel *model = fb_table_pane_get_model (pane);
  const FbItem *map = fb_model_get (model, get_subject (pane, row).id);

  return map ? fb_model_resolve_mention (model, fb_item_get_property (map, FB_TAG_KEY)) : (FbRef){ 0 };
}

/* ---- Cells ---- */

static const FbLinkKey *
get_key (FbTablePane *pane, int content)
{
  return content >= FIRST_KEY ? &FB_MAP_TABLE (pane)->kind->map_keys[content - FIRST_KEY] : NULL;
}

static char *
dup_entry (FbTablePane *pane, FbRef subject, int content)
{
  const FbItem *map = fb_model_get (fb_table_pane_get_model (pane), subject.id);
  const FbLinkKey *key = get_key (pane, content);
  g_autofree char *stated = NULL;

  if (!map || content == WAY)
    return NULL;
  if (content == NUMBER)
    return g_strdup_printf ("%u", fb_map_get_number (map));
  if (content == TAG)
    return g_strdup (fb_get_mention (fb_item_get_property (map, FB_TAG_KEY)));
  if (!key)
    return g_strdup (map->desc ? map->desc : "");
  stated = fb_link_key_dup_stated (FB_MAP_TABLE (pane)->kind->map_keys, key, map);
  return fb_link_key_dup_entry (key, stated);
}

static void
describe_value (FbTablePane *pane, guint row, const FbVariableInfo *info, FbGridCell *cell)
{
  g_autofree char *number = NULL;

  FB_TABLE_PANE_CLASS (fb_map_table_parent_class)->describe (pane, row, FB_PROPERTY_VALUE, cell);
  number = g_steal_pointer (&cell->text);
  cell->text = g_strjoin (" ", number, info->type != FB_BOOL ? info->unit : NULL, NULL);
}

/* What a map leaves unsaid is shown faintly: a key's preset, and its tag's description. */
static void
describe (FbTablePane *pane, guint row, int content, FbGridCell *cell)
{
  static const char *const ways[] = { NULL, NC_ ("map", "Out"), NC_ ("map", "In"), NC_ ("map", "Both") };
  const Row *of = &g_array_index (FB_MAP_TABLE (pane)->rows, Row, row);
  const char *way = ways[of->direction];
  const FbLinkKey *key = get_key (pane, content);
  FbVariableInfo info = { 0 };
  gboolean is_broken = !fb_model_describe (fb_table_pane_get_model (pane), get_variable (pane, row), &info);

  if (content == WAY)
    cell->text = way && !is_broken ? g_strdup (g_dpgettext2 (GETTEXT_PACKAGE, "map", way)) : NULL;
  else if (content != FB_PROPERTY_VALUE)
    cell->text = dup_entry (pane, get_subject (pane, row), content);
  else if (is_broken)
    cell->text = g_strdup (_ ("No such tag"));
  else
    describe_value (pane, row, &info, cell);

  if (is_broken && (content == TAG || content == FB_PROPERTY_VALUE))
    cell->style = "bad";
  if (cell->text && !*cell->text &&
      (key ? !(of->unused_keys & 1U << (content - FIRST_KEY)) : content == DESC))
    {
      g_free (cell->text);
      cell->text = key ? fb_link_key_dup_entry (key, key->preset) : g_strdup (info.desc);
      cell->style = "preset";
    }
}

/* ---- Editing ---- */

static GStrv
list_choices (FbTablePane *pane, int content)
{
  const FbLinkKey *key = get_key (pane, content);
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();

  if (!key || key->type != FB_LINK_KEY_CHOICE)
    return NULL;
  if (!key->preset && !key->is_required && !key->is_word)
    g_strv_builder_add (choices, "");
  g_strv_builder_addv (choices, (const char **) key->choices);
  return g_strv_builder_end (choices);
}

static char *
build_edit (FbTablePane *pane, const FbModel *model, FbRef subject, int content, const char *typed,
            GError **error)
{
  const FbItem *map = fb_model_get (model, subject.id);
  const FbLinkKey *key = get_key (pane, content);
  g_autofree char *word = key ? fb_link_key_read_entry (key, typed, error) : g_strdup (typed);
  GString *text;

  if (word && !map)
    fb_refuse (error, _ ("The row was changed or deleted while “%s” was being typed."), word);
  if (!word || !map)
    return NULL;
  if (key)
    return fb_map_build_edit (FB_MAP_TABLE (pane)->kind, map, key, word, error);

  text = g_string_new ("edit ");
  g_string_append (text, map->name);
  fb_append_text (text, content == NUMBER ? FB_MAP_NUMBER_KEY : content == TAG ? FB_TAG_KEY : "desc", word);
  return g_string_free (text, FALSE);
}

static void
extend_menu (FbTablePane *pane, GMenu *section, FbRef subject)
{
  g_menu_append (section, _ ("_Delete Map"), "maps.delete");
}

/* ---- The object ---- */

/* Wide enough for @text, and no narrower than @least. */
static int
fit (FbMapTable *self, const char *text, int least)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return MAX (width + 12, least);
}

static void
add_column (FbMapTable *self, const char *title, int width, int content, FbGridFlags flags)
{
  FbGridColumn column = { title, fit (self, _ (title), width), content, flags };

  g_array_append_val (self->columns, column);
}

static void
make_columns (FbMapTable *self)
{
  const FbLinkKey *keys = self->kind->map_keys;

  add_column (self, N_ ("No."), 44, NUMBER, FB_GRID_NUMBERS);
  add_column (self, N_ ("Tag"), 120, TAG, 0);
  add_column (self, N_ ("Value"), 110, FB_PROPERTY_VALUE, FB_GRID_NUMBERS);
  add_column (self, N_ ("Way"), 50, WAY, 0);
  for (int i = 0; keys && keys[i].name; i++)
    {
      int width = 50;

      for (const char *const *choice = keys[i].choices; choice && *choice; choice++)
        width = fit (self, *choice, width);
      add_column (self, keys[i].title, width, FIRST_KEY + i, 0);
    }
  add_column (self, N_ ("Description"), 100, DESC, FB_GRID_EXPANDS);
}

FbTablePane *
fb_map_table_new (FbSession *session, const FbItem *link)
{
  FbMapTable *self = g_object_new (FB_TYPE_MAP_TABLE, NULL);
  FbTablePane *pane = FB_TABLE_PANE (self);

  self->link = link->id;
  self->kind = fb_link_kind_of (link);
  make_columns (self);
  gtk_box_prepend (GTK_BOX (self), fb_map_table_make_tools (self));
  fb_table_pane_set_up (pane, session, (const FbGridColumn *) (gpointer) self->columns->data, _ ("Maps"),
                        NULL);
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (fb_table_pane_restart), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (fb_map_table_update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (fb_map_table_update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (fb_table_pane_get_grid (pane), "cursor-moved",
                           G_CALLBACK (fb_map_table_update_actions), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  fb_map_table_update_actions (self);
  return pane;
}

static void
fb_map_table_finalize (GObject *object)
{
  g_array_unref (FB_MAP_TABLE (object)->rows);
  g_array_unref (FB_MAP_TABLE (object)->columns);
  G_OBJECT_CLASS (fb_map_table_parent_class)->finalize (object);
}

static void
fb_map_table_class_init (FbMapTableClass *klass)
{
  FbTablePaneClass *table_class = FB_TABLE_PANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_map_table_finalize;
  table_class->stands_for_variables = TRUE;
  table_class->refresh = refresh;
  table_class->get_subject = get_subject;
  table_class->get_variable = get_variable;
  table_class->describe = describe;
  table_class->dup_entry = dup_entry;
  table_class->list_choices = list_choices;
  table_class->build_edit = build_edit;
  table_class->extend_menu = extend_menu;
  table_class->drop_tag = fb_map_table_add;
  fb_map_table_install_actions (GTK_WIDGET_CLASS (klass));
}

static void
fb_map_table_init (FbMapTable *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->columns = g_array_new (TRUE, FALSE, sizeof (FbGridColumn));
}
