/* Splits the blocks into connected groups, has each arranged, and finds room for the results. */
#include "canvas/diagram/fb-layout.h"

#include "canvas/diagram/fb-layers.h"

#define GROUP_GAP 60
#define NEIGHBOUR_GAP 40
#define LEAST_SHELF 900
#define ASPECT 2.0
#define MOST_ATTACHED 64 /* groups; beyond this, looking for room beside each would be slow */

typedef struct
{
  GPtrArray *blocks;
  FbRect bounds;
} Group;

static void
group_free (gpointer data)
{
  Group *group = data;

  g_ptr_array_unref (group->blocks);
  g_free (group);
}

static guint
find_leader (guint *leaders, guint i)
{
  while (leaders[i] != i)
    i = leaders[i] = leaders[leaders[i]];
  return i;
}

/* For each block, a chain of indices that ends at the first block of its group. */
static guint *
join_wired (GPtrArray *blocks)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  guint *leaders = g_new (guint, blocks->len);

  for (guint i = 0; i < blocks->len; i++)
    {
      leaders[i] = i;
      g_hash_table_insert (places, GUINT_TO_POINTER (((FbDiagramBlock *) blocks->pdata[i])->id),
                           GUINT_TO_POINTER (i));
    }

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];
      gpointer other;

      for (int p = 0; p < block->n_pins; p++)
        if (g_hash_table_lookup_extended (places, GUINT_TO_POINTER (block->pins[p].source.id), NULL, &other))
          {
            guint a = find_leader (leaders, i), b = find_leader (leaders, GPOINTER_TO_UINT (other));

            leaders[MAX (a, b)] = MIN (a, b);
          }
    }
  return leaders;
}

static GPtrArray *
make_groups (GPtrArray *blocks)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func (group_free);
  g_autofree guint *leaders = join_wired (blocks);
  g_autofree Group **led = g_new0 (Group *, blocks->len);

  for (guint i = 0; i < blocks->len; i++)
    {
      guint leader = find_leader (leaders, i);

      if (!led[leader])
        {
          led[leader] = g_new0 (Group, 1);
          led[leader]->blocks = g_ptr_array_new ();
          g_ptr_array_add (groups, led[leader]);
        }
      g_ptr_array_add (led[leader]->blocks, blocks->pdata[i]);
    }

  for (guint i = 0; i < groups->len; i++)
    {
      Group *group = groups->pdata[i];

      group->bounds = fb_arrange_in_layers (group->blocks);
    }
  return groups;
}

/* The shift that puts the group after the block of @placed, or before it, with @pin in line with that. */
static FbPoint
shift_beside (const FbScene *scene, const Group *group, const FbPin *pin, const FbPin *placed, gboolean after)
{
  FbRect other = fb_scene_get_block (scene, placed->port.id)->bounds;

  return (FbPoint){ after ? fb_snap_up (other.x + other.width + NEIGHBOUR_GAP - group->bounds.x)
                          : -fb_snap_up (group->bounds.x + group->bounds.width + NEIGHBOUR_GAP - other.x),
                    fb_pin_get_front (placed, NEIGHBOUR_GAP).y - fb_pin_get_front (pin, NEIGHBOUR_GAP).y };
}

/* The shift that puts the group beside a placed block that feeds @block. */
static gboolean
shift_to_source (const FbScene *scene, const Group *group, const FbDiagramBlock *block, FbPoint *shift)
{
  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    {
      const FbPin *source = fb_scene_get_pin (scene, pin->source);

      if (!source)
        continue;
      *shift = shift_beside (scene, group, pin, source, pin->end != FB_END_OUTLET);
      return TRUE;
    }
  return FALSE;
}

/* The shift that puts the group beside a placed block that reads @output. */
static gboolean
shift_to_reader (const FbScene *scene, const Group *group, const FbPin *output, FbPoint *shift)
{
  const FbModel *model = fb_scene_get_model (scene);
  const FbItem *owner = fb_model_get (model, fb_pin_get_variable (output, model).id);

  for (guint u = 0; u < owner->n_users; u++)
    {
      const FbDiagramBlock *reader = fb_scene_get_block (scene, owner->users[u]);

      for (int p = 0; reader && p < reader->n_pins; p++)
        if (fb_ref_equal (reader->pins[p].source, output->port))
          {
            *shift =
                shift_beside (scene, group, output, &reader->pins[p], reader->pins[p].end == FB_END_OUTLET);
            return TRUE;
          }
    }
  return FALSE;
}

static gboolean
shift_to_neighbour (const FbScene *scene, const Group *group, FbPoint *shift)
{
  for (guint i = 0; i < group->blocks->len; i++)
    {
      const FbDiagramBlock *block = group->blocks->pdata[i];

      if (shift_to_source (scene, group, block, shift))
        return TRUE;
      for (int p = 0; p < block->n_pins; p++)
        if (block->pins[p].is_output && shift_to_reader (scene, group, &block->pins[p], shift))
          return TRUE;
    }
  return FALSE;
}

static void
place_group (Group *group, FbPoint shift, FbPlaceFunc place, gpointer user_data)
{
  for (guint i = 0; i < group->blocks->len; i++)
    {
      FbDiagramBlock *block = group->blocks->pdata[i];

      fb_diagram_block_move (block, (FbPoint){ block->origin.x + shift.x, block->origin.y + shift.y });
      place (block, user_data);
    }
}

/* In rows, as words fill a page, below all that is placed. */
static void
pack (const FbScene *scene, GPtrArray *groups, FbPlaceFunc place, gpointer user_data)
{
  FbRect extent = scene ? fb_scene_get_extent (scene) : (FbRect){ 0 };
  FbPoint next = { extent.x, fb_rect_is_empty (extent) ? 0 : extent.y + extent.height + GROUP_GAP };
  double area = 0, width = MAX (extent.width, LEAST_SHELF), bottom = next.y;

  for (guint i = 0; i < groups->len; i++)
    {
      FbRect bounds = ((Group *) groups->pdata[i])->bounds;

      area += (bounds.width + GROUP_GAP) * (bounds.height + GROUP_GAP);
      width = MAX (width, bounds.width);
    }
  width = MAX (width, sqrt (area * ASPECT));

  for (guint i = 0; i < groups->len; i++)
    {
      Group *group = groups->pdata[i];

      if (next.x > extent.x && next.x + group->bounds.width > extent.x + width)
        next = (FbPoint){ extent.x, bottom + GROUP_GAP };
      place_group (group,
                   (FbPoint){ fb_snap_up (next.x - group->bounds.x), fb_snap_up (next.y - group->bounds.y) },
                   place, user_data);
      next.x += group->bounds.width + GROUP_GAP;
      bottom = MAX (bottom, next.y + group->bounds.height);
    }
}

void
fb_lay_out (const FbScene *scene, GPtrArray *blocks, FbPlaceFunc place, gpointer user_data)
{
  g_autoptr (GPtrArray) groups = make_groups (blocks);
  g_autoptr (GPtrArray) loose = g_ptr_array_new ();

  for (guint i = 0; i < groups->len; i++)
    {
      Group *group = groups->pdata[i];
      FbPoint shift, aside;

      if (!scene || groups->len > MOST_ATTACHED || !shift_to_neighbour (scene, group, &shift))
        {
          g_ptr_array_add (loose, group);
          continue;
        }
      aside = fb_scene_find_room (scene, fb_rect_shift (group->bounds, shift.x, shift.y), NULL);
      place_group (group, (FbPoint){ shift.x + aside.x, shift.y + aside.y }, place, user_data);
    }
  pack (scene, loose, place, user_data);
}
