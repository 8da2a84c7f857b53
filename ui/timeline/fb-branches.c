#include "ui/timeline/fb-branches.h"

#include "engine/session/fb-ask-timeline.h"
#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-time-window.h"

#include <glib/gi18n-lib.h>

static void
clear_branch (gpointer data)
{
  g_free (((FbBranchInfo *) data)->origin);
}

GArray *
fb_branches_new (GVariant *list)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (FbBranchInfo));

  g_array_set_clear_func (self, clear_branch);
  for (gsize i = 0; list != NULL && i < g_variant_n_children (list); i++)
    {
      FbBranchInfo branch;

      g_variant_get_child (list, i, FB_BRANCH_TYPE, &branch.id, &branch.parent, &branch.start_us,
                           &branch.end_us, &branch.wall_us, &branch.origin);
      g_array_append_val (self, branch);
    }
  return self;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint first = ((const FbBranchInfo *) a)->id, second = ((const FbBranchInfo *) b)->id;

  return (first > second) - (first < second);
}

FbBranchInfo *
fb_branches_find (const GArray *self, guint id)
{
  return self->len > 0
             ? bsearch (&(FbBranchInfo){ id }, self->data, self->len, sizeof (FbBranchInfo), compare_ids)
             : NULL;
}

const FbBranchInfo *
fb_branches_get_root (const GArray *self, const FbBranchInfo *branch)
{
  for (const FbBranchInfo *parent; (parent = fb_branches_find (self, branch->parent));)
    branch = parent;
  return branch;
}

static char *
describe_origin (const FbBranchInfo *self)
{
  g_autofree char *clock = fb_format_clock (self->start_us, 0);

  if (g_str_has_prefix (self->origin, "restore "))
    return g_strdup_printf (_ ("from %s"), self->origin + strlen ("restore "));
  if (g_str_equal (self->origin, "takeover"))
    return g_strdup_printf (_ ("taken over at %s"), clock);
  if (g_str_equal (self->origin, "resume"))
    return g_strdup_printf (_ ("resumed at %s"), clock);
  return g_strdup (g_str_equal (self->origin, "reset cold") ? _ ("cold start") : self->origin);
}

char *
fb_branch_info_describe (const FbBranchInfo *self)
{
  g_autofree char *origin = describe_origin (self);
  g_autofree char *length = fb_format_span (self->end_us - self->start_us, 3);

  return g_strdup_printf (_ ("Branch %u: %s, %s"), self->id, origin, length);
}

static char *
format_wall_time (const FbBranchInfo *self, const char *format)
{
  g_autoptr (GDateTime) wall = g_date_time_new_from_unix_local (self->wall_us / G_USEC_PER_SEC);

  return wall != NULL ? g_date_time_format (wall, format) : g_strdup ("");
}

static void
add_item (GMenu *section, const FbBranchInfo *branch, const char *action, gboolean is_present)
{
  g_autofree char *words = fb_branch_info_describe (branch), *wall = format_wall_time (branch, "%R");
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GMenuItem) item = NULL;

  g_string_printf (label, is_present ? _ ("%s  %s (shown)") : "%s  %s", wall, words);
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, action, "u", branch->id);
  g_menu_append_item (section, item);
}

void
fb_branches_fill_menu (const GArray *self, GMenu *menu, const char *action, guint shown, guint omitted)
{
  g_autoptr (GHashTable) sections = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  int place = g_menu_model_get_n_items (G_MENU_MODEL (menu));

  for (guint i = 0; i < self->len; i++)
    {
      const FbBranchInfo *branch = &g_array_index (self, FbBranchInfo, i);
      const FbBranchInfo *root = fb_branches_get_root (self, branch);

      if (root == branch)
        {
          g_autofree char *wall = format_wall_time (root, "%F %R");
          g_autofree char *title = g_strdup_printf (_ ("Run of %s"), wall);
          GMenu *section = g_menu_new ();

          g_menu_insert_section (menu, place, title, G_MENU_MODEL (section));
          g_hash_table_insert (sections, (gpointer) root, section);
        }
      if (branch->id != omitted)
        add_item (g_hash_table_lookup (sections, root), branch, action, branch->id == shown);
    }
}
