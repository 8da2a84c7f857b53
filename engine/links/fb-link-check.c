/* Whether an edit leaves its links fit to start. */
#include "engine/links/fb-link-spec.h"
#include "engine/model/fb-rules.h"

#include <glib/gi18n-lib.h>

static gboolean
check_entry (const FbLinkEntry *entry, GError **error)
{
  gboolean has_safe = !isnan (entry->safe);

  if (has_safe && !(entry->direction & FB_LINK_IN))
    return fb_refuse (error, _ ("%s only goes out, so it has no safe value. Leave “safe” out."), entry->tag);
  if (entry->variable.id == 0)
    return TRUE;
  if (!entry->is_writable && (has_safe || entry->direction == FB_LINK_IN))
    return fb_refuse (error,
                      _ ("“%s” has no station flag, so a link cannot write it. Send it out instead, or map a "
                         "variable with flags=external."),
                      entry->tag);
  return !has_safe || fb_check_value (entry->type, "safe", entry->safe, error);
}

/* A tag may lose its flag after it was mapped, so only the maps that the edit states anew must have one. */
static gboolean
is_stated (const FbEdit *edit, FbId id)
{
  const FbItem *old = fb_edit_get_old (edit, id), *map = fb_model_get (fb_edit_get_model (edit), id);
  const FbModel *model = fb_edit_get_model (edit);

  if (old == NULL || old->n_properties != map->n_properties)
    return TRUE;

  /* After a rename, the old tag is no longer there. */
  if (g_strcmp0 (fb_item_get_property (old, FB_TAG_KEY), fb_item_get_property (map, FB_TAG_KEY)) != 0 &&
      fb_model_resolve_mention (model, fb_item_get_property (old, FB_TAG_KEY)).id != 0)
    return TRUE;
  for (int i = 0; i < map->n_properties; i++)
    if (!g_str_equal (map->properties[i].key, FB_TAG_KEY) &&
        g_strcmp0 (map->properties[i].value, fb_item_get_property (old, map->properties[i].key)) != 0)
      return TRUE;
  return FALSE;
}

static gboolean
check_link (const FbEdit *edit, const FbItem *link, gboolean is_strict, FbId *culprit, GError **error)
{
  g_autoptr (FbLinkSpec) spec = fb_link_spec_new (fb_edit_get_model (edit), link, culprit, error);

  for (guint i = 0; is_strict && spec != NULL && i < spec->n_entries; i++)
    if (is_stated (edit, spec->entries[i].id) && !check_entry (&spec->entries[i], error))
      {
        *culprit = spec->entries[i].id;
        return FALSE;
      }
  return spec != NULL;
}

gboolean
fb_link_specs_check_edit (const FbEdit *edit, gboolean is_strict, int *line, GError **error)
{
  const FbModel *model = fb_edit_get_model (edit);
  g_autoptr (GHashTable) checked = g_hash_table_new (NULL, NULL);
  FbId id, culprit;
  int at;

  for (guint i = 0; (id = fb_edit_get_touched (edit, i, &at)) != 0; i++)
    {
      const FbItem *item = fb_model_get (model, id);

      if (item != NULL && item->kind == FB_ITEM_MAP)
        item = fb_model_get (model, item->parent);
      if (item == NULL || item->kind != FB_ITEM_LINK || !g_hash_table_add (checked, (gpointer) item) ||
          check_link (edit, item, is_strict, &culprit, error))
        continue;
      *line = at;
      for (guint j = 0; (id = fb_edit_get_touched (edit, j, &at)) != 0; j++)
        if (id == culprit)
          *line = at;
      return FALSE;
    }
  return TRUE;
}
