#include "ui/find/fb-result.h"

#include "engine/query/fb-property.h"
#include "ui/fb-glyph-icon.h"

#include <glib/gi18n-lib.h>

static void
result_free (gpointer data)
{
  FbResult *self = data;

  for (int verb = 0; verb < FB_N_VERBS; verb++)
    {
      g_free (self->actions[verb]);
      g_clear_pointer (&self->targets[verb], g_variant_unref);
    }
  g_free (self->title);
  g_free (self->detail);
  g_free (self);
}

static void
set_verb (FbResult *self, FbVerb verb, const char *action, GVariant *target)
{
  self->actions[verb] = g_strdup (action);
  self->targets[verb] = target != NULL ? g_variant_ref_sink (target) : NULL;
}

static void
describe_addable (FbResult *self, const char *name, const char *summary, const char *kind)
{
  self->title = g_strdup (name);
  self->detail = g_strdup (summary);
  self->kind = kind;
  self->open_label = _ ("Add");
  set_verb (self, FB_VERB_OPEN, "win.add-module", g_variant_new_string (name));
  set_verb (self, FB_VERB_USES, "win.list-modules", g_variant_new_string (name));
}

static void
describe_block (FbResult *self, const FbModel *model, const FbItem *item, FbRef subject)
{
  gboolean is_module = item->kind == FB_ITEM_MODULE && subject.port == 0;
  g_autofree char *sheet = fb_property_dup_text (model, subject, FB_PROPERTY_SHEET);
  const char *what = item->kind == FB_ITEM_MODULE ? item->module.shape->algorithm->name : NULL;
  g_autofree char *tag = NULL;

  what = item->desc != NULL ? item->desc : what;
  self->detail = what != NULL ? g_strconcat (sheet, " · ", what, NULL) : g_steal_pointer (&sheet);
  self->kind = is_module ? _ ("Module") : _ ("Variable");
  self->picture = is_module ? item->module.shape->algorithm : &fb_variable_picture;
  set_verb (self, FB_VERB_USES, "win.where-used", g_variant_new_string (self->title));

  if (item->scope != FB_SCOPE_MEMBER)
    self->variable = fb_subject_get_variable (model, subject);
  tag = fb_model_dup_tag (model, self->variable);
  if (tag != NULL)
    {
      set_verb (self, FB_VERB_TREND, "win.trend-tag", g_variant_new_string (tag));
      set_verb (self, FB_VERB_WATCH, "win.watch-tag", g_variant_new_string (tag));
    }
}

static FbResult *
describe_hit (const FbModel *model, const FbHit *hit)
{
  FbResult *self = g_new0 (FbResult, 1);
  const FbItem *item = fb_model_get (model, hit->subject.id);

  self->score = hit->score;
  self->picture = hit->algorithm;
  self->icon = item != NULL && item->kind == FB_ITEM_SHEET ? "text-x-generic-symbolic" : "view-grid-symbolic";
  if (item == NULL)
    describe_addable (self, hit->algorithm->name, _ (hit->algorithm->summary), _ ("Algorithm"));
  else if (item->kind == FB_ITEM_COMPOSITE)
    describe_addable (self, item->name, item->desc, _ ("Composite"));
  else
    {
      self->title = fb_item_dup_tag (item, hit->subject);
      self->open_label = fb_item_is_for_training (item) ? _ ("Edit") : _ ("Show");
      set_verb (self, FB_VERB_OPEN, "win.show-item", g_variant_new_uint32 (item->id));
      if (item->kind != FB_ITEM_VARIABLE && item->kind != FB_ITEM_MODULE)
        {
          self->detail = g_strdup (item->desc);
          self->kind = item->kind == FB_ITEM_SHEET         ? _ ("Sheet")
                       : item->kind == FB_ITEM_PANEL       ? _ ("Panel")
                       : item->kind == FB_ITEM_LINK        ? _ ("Link")
                       : item->kind == FB_ITEM_LESSON      ? _ ("Lesson")
                       : item->kind == FB_ITEM_MALFUNCTION ? _ ("Malfunction")
                                                           : _ ("Alarm");
        }
      else
        describe_block (self, model, item, hit->subject);
    }
  return self;
}

static gboolean
is_disabled (GActionGroup *window, const char *action)
{
  const char *name = g_str_has_prefix (action, "win.") ? action + strlen ("win.") : NULL;

  return name != NULL && g_action_group_has_action (window, name) &&
         !g_action_group_get_action_enabled (window, name);
}

/* Without its mnemonic; __ is an underscore. Returns: (transfer full) (nullable). */
static char *
dup_label (GMenuModel *menu, int index)
{
  char *label = NULL;

  g_menu_model_get_item_attribute (menu, index, "label", "s", &label);
  for (char *at = label; at != NULL && *at != '\0'; at++)
    if (*at == '_' && at[1] != '\0')
      memmove (at, at + 1, strlen (at));
  return label;
}

/* @heading is the label of the submenu or the section that @menu is, or NULL. */
static void
find_actions (GPtrArray *results, GMenuModel *menu, const char *heading, GActionGroup *window,
              const FbSearch *search)
{
  for (int i = 0; menu != NULL && i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
      g_autoptr (GVariant) target = g_menu_model_get_item_attribute_value (menu, i, "target", NULL);
      g_autofree char *label = dup_label (menu, i), *action = NULL, *key = NULL;
      FbResult *result;

      find_actions (results, section != NULL ? section : submenu, label != NULL ? label : heading, window,
                    search);
      if (label == NULL || !g_menu_model_get_item_attribute (menu, i, "action", "s", &action) ||
          is_disabled (window, action))
        continue;
      key = fb_search_make_key (label, (const char *[]){ heading, NULL });
      if (!fb_search_matches (search, key))
        continue;

      result = g_new0 (FbResult, 1);
      result->score = fb_search_is_empty (search) ? 0 : fb_search_score (search, key);
      result->title = g_steal_pointer (&label);
      result->detail = g_strdup (heading);
      result->kind = _ ("Action");
      result->open_label = _ ("Do");
      result->icon = "go-next-symbolic";
      set_verb (result, FB_VERB_OPEN, action, target);
      g_ptr_array_add (results, result);
    }
}

static GArray *
list_sheets (const FbModel *model, guint limit)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (FbHit));

  for (const FbItem *item = NULL;
       hits->len < limit && (item = fb_model_next_of (model, FB_ITEM_SHEET, item));)
    g_array_append_vals (hits, &(FbHit){ 1, { item->id } }, 1);
  return hits;
}

static int
compare_scores (gconstpointer a, gconstpointer b)
{
  return (*(const FbResult *const *) b)->score - (*(const FbResult *const *) a)->score;
}

GPtrArray *
fb_results_find (const FbCatalog *catalog, GMenuModel *menu, GActionGroup *window, const char *typed,
                 guint limit, guint *n_found)
{
  const FbModel *model = fb_catalog_get_model (catalog);
  GPtrArray *results = g_ptr_array_new_with_free_func (result_free);
  g_autoptr (FbSearch) search = fb_search_new (typed);
  guint n_hits = 0;
  g_autoptr (GArray) hits = fb_search_is_empty (search) ? list_sheets (model, limit / 4)
                                                        : fb_catalog_find (catalog, search, limit, &n_hits);

  for (guint i = 0; i < hits->len; i++)
    g_ptr_array_add (results, describe_hit (model, &g_array_index (hits, FbHit, i)));
  find_actions (results, menu, NULL, window, search);
  *n_found = fb_search_is_empty (search) ? 0 : n_hits + results->len - hits->len;
  g_ptr_array_sort (results, compare_scores);
  g_ptr_array_set_size (results, (int) MIN (results->len, limit));
  return results;
}
