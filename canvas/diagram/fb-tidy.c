#include "canvas/diagram/fb-tidy.h"

#include "canvas/diagram/fb-layout.h"
#include "canvas/fb-position.h"

#define FRAME_MARGIN 20

/* The innermost frame round @block, or 0. */
static FbId
find_frame (const FbScene *scene, const FbDiagramBlock *block)
{
  g_autoptr (GPtrArray) others = fb_scene_find_blocks (scene, block->body);

  for (guint i = others->len; i-- > 0;)
    {
      const FbDiagramBlock *other = others->pdata[i];

      if (other->form == FB_FORM_FRAME && fb_rect_encloses (other->body, block->body))
        return other->id;
    }
  return 0;
}

static void
add_to_bounds (FbDiagramBlock *block, gpointer bounds)
{
  *(FbRect *) bounds = fb_rect_union (*(FbRect *) bounds, block->bounds);
}

static void
grow_frame (GString *text, const FbScene *scene, const FbDiagramBlock *frame, FbRect contents)
{
  FbRect body = frame->body;

  g_string_append_printf (
      text, "edit %s width=%ld height=%ld\n", fb_model_get (fb_scene_get_model (scene), frame->id)->name,
      lround (MAX (body.width, fb_snap_up (contents.x + contents.width + FRAME_MARGIN - body.x))),
      lround (MAX (body.height, fb_snap_up (contents.y + contents.height + FRAME_MARGIN - body.y))));
}

/* @group has the blocks of the scene that are in @frame, which may be NULL. */
static void
tidy_group (GString *text, const FbScene *scene, const FbDiagramBlock *frame, GPtrArray *group)
{
  const FbModel *model = fb_scene_get_model (scene);
  g_autoptr (GPtrArray) blocks = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) moving = g_hash_table_new (NULL, NULL);
  FbRect before = { 0 }, after = { 0 };
  FbPoint shift;

  for (guint i = 0; i < group->len; i++)
    {
      const FbDiagramBlock *old = group->pdata[i];
      FbItem item = *fb_model_get (model, old->id);

      item.flipped = FALSE;
      g_ptr_array_add (blocks, fb_diagram_block_new (model, &item));
      g_hash_table_add (moving, GUINT_TO_POINTER (old->id));
      before = fb_rect_union (before, old->bounds);
    }
  fb_lay_out (NULL, blocks, add_to_bounds, &after);

  if (frame)
    {
      before.x = MAX (before.x, frame->body.x + FRAME_MARGIN);
      before.y = MAX (before.y, frame->body.y + FB_FRAME_HEADING + FB_GRID_STEP);
    }
  shift = (FbPoint){ fb_snap (before.x - after.x), fb_snap (before.y - after.y) };
  if (!frame)
    shift = fb_point_add (shift, fb_scene_find_room (scene, fb_rect_shift (after, shift.x, shift.y), moving));
  else
    grow_frame (text, scene, frame, fb_rect_shift (after, shift.x, shift.y));

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      g_string_append_printf (text, "edit %s flip=%s route=\"\"", fb_model_get (model, block->id)->name,
                              block->is_flipped ? "true" : "false");
      fb_end_with_position (text, fb_point_add (block->origin, shift));
    }
}

void
fb_append_tidying (GString *text, const FbScene *scene, const FbId *ids, guint n_ids)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, fb_scene_get_extent (scene));
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer frame, group;

  for (guint i = 0; i < n_ids; i++)
    g_hash_table_add (chosen, GUINT_TO_POINTER (ids[i]));

  for (guint i = 0; i < blocks->len; i++)
    {
      FbDiagramBlock *block = blocks->pdata[i];

      frame = GUINT_TO_POINTER (find_frame (scene, block));
      if (block->n_pins == 0 || (n_ids > 0 && !g_hash_table_contains (chosen, GUINT_TO_POINTER (block->id)) &&
                                 !g_hash_table_contains (chosen, frame)))
        continue;
      if (!g_hash_table_contains (groups, frame))
        g_hash_table_insert (groups, frame, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (groups, frame), block);
    }

  g_hash_table_iter_init (&iter, groups);
  while (g_hash_table_iter_next (&iter, &frame, &group))
    tidy_group (text, scene, fb_scene_get_block (scene, GPOINTER_TO_UINT (frame)), group);
}
