/* Placing, stacking and grouping. */
#include "canvas/panel/fb-panel-edits.h"

#include "canvas/fb-position.h"
#include "canvas/panel/fb-pipes.h"
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-composite.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

static const FbItem *
get_item (const FbPanelScene *scene, FbId id)
{
  return fb_model_get (fb_panel_scene_get_model (scene), id);
}

static void
begin_edit (GString *text, const FbPanelScene *scene, FbId id)
{
  fb_append_word (g_string_append (text, "edit "), get_item (scene, id)->name);
}

void
fb_append_place (GString *text, const FbPanelScene *scene, FbId id, FbPanelPlace place, const char *points)
{
  double angle_deg = fmod (fmod (place.angle_deg, 360) + 360, 360);

  begin_edit (text, scene, id);
  g_string_append_printf (text, " size=%ld,%ld", lround (place.box.width), lround (place.box.height));
  if (angle_deg != 0)
    fb_append_number (text, "angle", angle_deg);
  else
    fb_append_text (text, "angle", "");
  if (points)
    fb_append_text (text, "points", points);
  fb_end_with_position (text, (FbPoint){ place.box.x, place.box.y });
}

void
fb_append_towed (GString *text, const FbPanelScene *scene)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene);

  for (guint i = 0; i < pieces->len; i++)
    {
      const FbPiece *pipe = pieces->pdata[i];
      g_autoptr (GArray) route =
          pipe->rest_route && fb_piece_is_pipe (pipe) ? fb_piece_dup_route (pipe) : NULL;
      FbPanelPlace place;
      g_autofree char *points = route ? fb_route_lay (route, &place) : NULL;

      if (points)
        fb_append_place (text, scene, pipe->id, place, points);
    }
}

void
fb_append_setting (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids, const char *key,
                   const char *value)
{
  for (guint i = 0; i < n_ids; i++)
    {
      begin_edit (text, scene, ids[i]);
      fb_append_text (text, key, value);
      g_string_append_c (text, '\n');
    }
}

char *
fb_panel_make_group_name (const FbPanelScene *scene)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene);
  g_autoptr (GHashTable) taken = fb_name_table_new (NULL, NULL);
  char *name = g_strdup ("Group");

  for (guint i = 0; i < pieces->len; i++)
    if (((FbPiece *) pieces->pdata[i])->leader)
      g_hash_table_add (taken, (gpointer) fb_item_get_property (
                                   get_item (scene, ((FbPiece *) pieces->pdata[i])->id), "group"));
  while (g_hash_table_contains (taken, name))
    {
      g_autofree char *used = name;

      name = fb_name_count_up (used);
    }
  return name;
}

void
fb_append_turn (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids, double angle_deg)
{
  FbPanelPlace all = { .angle_deg = angle_deg };

  for (guint i = 0; i < n_ids; i++)
    all.box = fb_rect_union (all.box, fb_panel_place_get_bounds (fb_panel_scene_get (scene, ids[i])->place));

  for (guint i = 0; i < n_ids; i++)
    {
      const FbPiece *piece = fb_panel_scene_get (scene, ids[i]);
      FbPoint from = fb_rect_centre (piece->place.box), to = fb_panel_place_turn (all, from);

      if (!piece->is_locked)
        fb_append_place (text, scene, ids[i],
                         (FbPanelPlace){ fb_rect_shift (piece->place.box, to.x - from.x, to.y - from.y),
                                         piece->place.angle_deg + angle_deg },
                         NULL);
    }
}

/* ---- Stacking ---- */

static gboolean
meets_any (const FbPiece *piece, const GPtrArray *others)
{
  for (guint i = 0; i < others->len; i++)
    if (fb_rect_meets (fb_panel_place_get_bounds (piece->place),
                       fb_panel_place_get_bounds (((FbPiece *) others->pdata[i])->place)))
      return TRUE;
  return FALSE;
}

/* How many of @rest are to be behind @chosen; @behind of them are behind its first, and @below behind its
 * last. One step passes the next piece that overlaps. Returns -1 if there is none. */
static int
find_gap (const GPtrArray *chosen, const GPtrArray *rest, int behind, int below, FbStacking how)
{
  if (how == FB_STACK_BACK || how == FB_STACK_FRONT)
    return how == FB_STACK_BACK ? 0 : (int) rest->len;
  for (int i = below; how == FB_STACK_RAISE && i < (int) rest->len; i++)
    if (meets_any (rest->pdata[i], chosen))
      return i + 1;
  for (int i = behind - 1; how == FB_STACK_LOWER && i >= 0; i--)
    if (meets_any (rest->pdata[i], chosen))
      return i;
  return -1;
}

static double
get_height (const FbPanelScene *scene, const FbPiece *piece)
{
  return fb_panel_get_number (get_item (scene, piece->id), "z");
}

static void
append_height (GString *text, const FbPanelScene *scene, const FbPiece *piece, double z)
{
  if (z == get_height (scene, piece))
    return;
  begin_edit (text, scene, piece->id);
  fb_append_number (text, "z", z);
  g_string_append_c (text, '\n');
}

void
fb_append_stacking (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids, FbStacking how)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene);
  g_autoptr (GHashTable) selected = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (GPtrArray) rest = g_ptr_array_new ();
  int behind = 0, below = 0, gap;
  double z, lift;

  for (guint i = 0; i < n_ids; i++)
    g_hash_table_add (selected, (gpointer) fb_panel_scene_get (scene, ids[i]));
  for (guint i = 0; i < pieces->len; i++)
    {
      gboolean is_chosen = g_hash_table_contains (selected, pieces->pdata[i]);

      behind += !is_chosen && chosen->len == 0;
      below = is_chosen ? (int) rest->len : below;
      g_ptr_array_add (is_chosen ? chosen : rest, pieces->pdata[i]);
    }

  gap = find_gap (chosen, rest, behind, below, how);
  if (chosen->len == 0 || gap < 0 || (gap == behind && gap == below))
    return;

  z = gap > 0 ? get_height (scene, rest->pdata[gap - 1])
              : get_height (scene, rest->pdata[0]) - chosen->len - 1;
  for (guint i = 0; i < chosen->len; i++)
    append_height (text, scene, chosen->pdata[i], ++z);

  lift = gap < (int) rest->len ? z + 1 - get_height (scene, rest->pdata[gap]) : 0;
  for (guint i = (guint) gap; lift > 0 && i < rest->len; i++)
    append_height (text, scene, rest->pdata[i], get_height (scene, rest->pdata[i]) + lift);
}

/* ---- Operating ---- */

gboolean
fb_panel_find_target (const FbPanelScene *scene, const char *tag, FbRef *variable, GError **error)
{
  const FbModel *model = fb_panel_scene_get_model (scene);
  const FbItem *panel = fb_panel_scene_get_panel (scene);
  FbVariableInfo info;

  if (!fb_model_resolve (model, tag, variable, error))
    return FALSE;
  /* A port of an instance is worked through what it is wired to. */
  if (fb_model_describe (model, fb_model_follow (model, *variable), &info) && info.flags != 0)
    *variable = fb_model_follow (model, *variable);
  fb_model_describe (model, *variable, &info);
  if (info.writer.id != 0)
    return fb_refuse (error, _ ("%s is set by %s, so it cannot be operated."), tag,
                      fb_model_get (model, info.writer.id)->name);
  if (info.flags == 0)
    return fb_refuse (
        error, _ ("%s cannot be operated until an engineer gives it a flag, such as “operator”."), tag);
  return panel->kind == FB_ITEM_SYMBOL || fb_panel_is_on (panel, "local") ||
         (info.flags & (FB_FLAG_LOCAL | FB_FLAG_PANEL | FB_FLAG_OPERATOR)) != FB_FLAG_LOCAL ||
         fb_refuse (error, _ ("%s is worked in the field. Use a local panel."), tag);
}

void
fb_panel_narrow (const FbModel *model, FbRef variable, double *low, double *high)
{
  const FbRef both[] = { variable, fb_model_follow (model, variable) };

  for (guint i = 0; i < G_N_ELEMENTS (both); i++)
    {
      FbVariableInfo info = { .low = NAN, .high = NAN };

      fb_model_describe (model, both[i], &info);
      *low = fmax (*low, info.low);
      *high = fmin (*high, info.high);
    }
}

gboolean
fb_panel_check_value (const FbModel *model, FbRef variable, double value, GError **error)
{
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  g_autofree char *limit = NULL;
  double low = -INFINITY, high = INFINITY;

  if (tag)
    fb_panel_narrow (model, variable, &low, &high);
  if (!(value < low || value > high))
    return TRUE;
  limit = fb_format_entry (value < low ? low : high);
  return fb_refuse (error, value < low ? _ ("%s cannot go below %s.") : _ ("%s cannot go above %s."), tag,
                    limit);
}

gboolean
fb_panel_read_entry (const char *typed, const FbOperation *operation, const char *unit, double *value,
                     GError **error)
{
  gboolean has_unit = unit && g_str_has_suffix (typed, unit) && !fb_unit_takes_duration (unit);
  g_autofree char *figures = g_strchomp (g_strndup (typed, strlen (typed) - (has_unit ? strlen (unit) : 0)));
  /* Its advice on points and commas is wanted, but not that on tags. */
  gboolean is_figures = strspn (figures, "+-0123456789.,") == strlen (figures);
  g_autofree char *word = fb_entry_to_word (figures, is_figures ? error : NULL);
  g_autofree char *limit = NULL;
  double low = operation->low, high = operation->high;

  if (word ? fb_refuse_lookalike (word, error) : is_figures)
    return FALSE;
  if (!word || !fb_read_number ("", word, unit && fb_unit_takes_duration (unit), value, NULL) ||
      !isfinite (*value))
    return fb_refuse (error, _ ("“%s” is not a number. Type one in figures."), typed);

  *value += 0.0; /* no minus before a zero */
  if (!(*value < low || *value > high))
    return TRUE;
  limit = fb_format_entry (*value < low ? low : high);
  return fb_refuse (
      error, *value < low ? _ ("%s is too low. Type %s or more.") : _ ("%s is too high. Type %s or less."),
      typed, limit);
}
