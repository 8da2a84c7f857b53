#include "canvas/diagram/fb-hit.h"

#define FRAME_EDGE 6

const FbDiagramBlock *
fb_hit_block (const FbScene *scene, FbPoint point)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, fb_rect_around (point, point, 1));

  for (guint i = blocks->len; i-- > 0;)
    {
      const FbDiagramBlock *block = blocks->pdata[i];
      gboolean is_hollow =
          block->form == FB_FORM_FRAME && fb_rect_contains (fb_rect_grow (block->body, -FRAME_EDGE), point);

      if ((fb_rect_contains (block->body, point) && !is_hollow) ||
          fb_rect_contains (fb_rect_grow (block->title, 2), point) ||
          fb_rect_contains (block->caption, point) ||
          (fb_rect_contains (block->plate, point) && !fb_hit_label (scene, point)))
        return block;
    }
  return NULL;
}

const FbPin *
fb_hit_pin (const FbScene *scene, FbPoint point, double reach)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, fb_rect_around (point, point, reach));
  const FbPin *nearest = NULL;

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        {
          double distance = hypot (pin->at.x - point.x, pin->at.y - point.y);

          if (distance <= reach)
            {
              reach = distance;
              nearest = pin;
            }
        }
    }
  return nearest;
}

const FbPin *
fb_hit_label (const FbScene *scene, FbPoint point)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, fb_rect_around (point, point, 1));

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (pin->is_output && (fb_rect_contains (fb_pin_get_label (pin), point) ||
                               fb_rect_contains (fb_pin_get_tag (pin), point)))
          return pin;
    }
  return NULL;
}

const FbPin *
fb_hit_link (const FbScene *scene, FbPoint point)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, fb_rect_around (point, point, FB_REMOTE_REACH));

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (fb_rect_contains (fb_scene_get_link (scene, pin), point))
          return pin;
    }
  return NULL;
}

const FbPin *
fb_hit_wire (const FbScene *scene, FbPoint point, double reach)
{
  FbRect area = fb_rect_around (point, point, reach);
  g_autoptr (GPtrArray) nets = fb_scene_find_nets (scene, area);

  for (guint i = 0; i < nets->len; i++)
    {
      const FbNetBranch *branch = fb_net_find_branch (nets->pdata[i], area);

      if (branch)
        return fb_scene_get_pin (scene, branch->sink);
    }
  return NULL;
}

gboolean
fb_label_is_covered (const FbScene *scene, const FbPin *output)
{
  /* Most values leave the far end of their room empty. */
  FbRect label = fb_pin_get_label (output);
  FbRect used = { label.x + (output->facing < 0 ? label.width * 0.25 : 0), label.y + 2, label.width * 0.75,
                  label.height - 4 };
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (scene, used);

  for (guint i = 0; i < blocks->len && !output->is_inset; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      if (block->form != FB_FORM_FRAME &&
          (fb_rect_meets (block->body, used) || fb_rect_meets (block->title, used) ||
           fb_rect_meets (block->caption, used) || fb_rect_meets (block->plate, used)))
        return TRUE;
    }
  return FALSE;
}
