/* Items are shown at their new place at once, and stay there until the engine has answered. */
#include "canvas/fb-arrange.h"
#include "canvas/fb-position.h"
#include "canvas/fb-surface-private.h"

typedef struct
{
  FbId id;
  FbId carrier;   /* the item that carries it, or leads its group; else its own ID */
  FbPoint origin; /* before the move */
} Mover;

typedef struct
{
  GArray *movers;
  FbPoint shift;
  gboolean is_drop;
  FbPoint pointer;
} Move;

static void
move_free (gpointer data)
{
  Move *move = data;

  g_array_unref (move->movers);
  g_free (move);
}

static void
note_cargo (FbSurface *self, FbId carrier, FbRect body, GHashTable *carriers)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  FbPlacement placement;

  FB_SURFACE_GET_CLASS (self)->find (self, body, ids);
  for (guint i = 0; i < ids->len; i++)
    if (fb_surface_measure (self, g_array_index (ids, FbId, i), &placement) &&
        fb_rect_encloses (body, placement.body))
      g_hash_table_insert (carriers, GUINT_TO_POINTER (g_array_index (ids, FbId, i)),
                           GUINT_TO_POINTER (carrier));
}

/* Returns: (transfer full): a Mover for each of @ids, and for all that they carry. */
static GArray *
list_movers (FbSurface *self, const FbId *ids, guint n_ids)
{
  g_autoptr (GHashTable) carriers = g_hash_table_new (NULL, NULL);
  GArray *movers = g_array_new (FALSE, FALSE, sizeof (Mover));
  FbPlacement placement;
  GHashTableIter iter;
  gpointer id, carrier;

  for (guint i = 0; i < n_ids; i++)
    if (!g_hash_table_contains (carriers, GUINT_TO_POINTER (ids[i])) &&
        fb_surface_measure (self, ids[i], &placement) && !placement.is_locked)
      {
        g_hash_table_insert (carriers, GUINT_TO_POINTER (ids[i]),
                             GUINT_TO_POINTER (placement.leader ? placement.leader : ids[i]));
        if (placement.carries)
          note_cargo (self, ids[i], placement.body, carriers);
      }

  g_hash_table_iter_init (&iter, carriers);
  while (g_hash_table_iter_next (&iter, &id, &carrier))
    if (fb_surface_measure (self, GPOINTER_TO_UINT (id), &placement))
      g_array_append_vals (
          movers, &(Mover){ GPOINTER_TO_UINT (id), GPOINTER_TO_UINT (carrier), placement.origin }, 1);
  return movers;
}

static void
append_mover (FbDraft *draft, const Mover *mover, FbPoint shift)
{
  const FbItem *item = fb_model_get (draft->model, mover->id);

  if (item && (shift.x != 0 || shift.y != 0))
    fb_append_move (draft->text, item->name, fb_point_add (mover->origin, shift));
}

/* ---- Dragging and nudging ---- */

void
fb_surface_begin_move (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);

  priv->shift = (FbPoint){ 0, 0 };
  priv->movers = list_movers (self, (FbId *) ids->data, ids->len);
}

void
fb_surface_hold_movers (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  for (guint i = 0; i < priv->movers->len; i++)
    {
      const Mover *mover = &g_array_index (priv->movers, Mover, i);

      FB_SURFACE_GET_CLASS (self)->hold (self, mover->id, fb_point_add (mover->origin, priv->shift));
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_surface_shift_move (FbSurface *self, FbPoint shift)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  shift = (FbPoint){ fb_snap (shift.x), fb_snap (shift.y) };
  if (fb_point_equal (shift, priv->shift))
    return;
  priv->shift = shift;
  fb_surface_hold_movers (self);
}

FbId
fb_surface_get_dragged (FbSurface *self)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  return priv->movers && priv->dragged && priv->movers->len == 1 ? g_array_index (priv->movers, Mover, 0).id
                                                                 : 0;
}

static void
write_move (FbSurface *self, FbDraft *draft, gconstpointer data)
{
  const Move *move = data;
  const Mover *movers = (Mover *) move->movers->data;
  FbPlacement placement;

  if (move->is_drop && fb_surface_measure (self, movers[0].id, &placement) &&
      FB_SURFACE_GET_CLASS (self)->drop (self, movers[0].id, move->pointer, draft))
    return;
  for (guint i = 0; i < move->movers->len; i++)
    append_mover (draft, &movers[i], move->shift);
  if (FB_SURFACE_GET_CLASS (self)->complete_move)
    FB_SURFACE_GET_CLASS (self)->complete_move (self, draft);
}

static Move *
take_move (FbSurface *self, gboolean is_drop)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  Move move = { g_steal_pointer (&priv->movers), priv->shift, is_drop,
                fb_viewport_to_sheet (&priv->viewport, priv->pointer) };

  return g_memdup2 (&move, sizeof move);
}

void
fb_surface_end_move (FbSurface *self, gboolean apply)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);

  if (!apply)
    fb_surface_shift_move (self, (FbPoint){ 0, 0 });
  if (priv->shift.x != 0 || priv->shift.y != 0)
    fb_surface_edit (self, write_move, take_move (self, priv->movers->len == 1), move_free);
  else
    g_clear_pointer (&priv->movers, g_array_unref);
}

void
fb_surface_nudge (FbSurface *self, FbPoint shift)
{
  fb_surface_begin_move (self);
  fb_surface_shift_move (self, shift);
  fb_surface_edit_as_nudge (self, write_move, take_move (self, FALSE), move_free);
}

/* ---- Aligning ---- */

static void
write_arrangement (FbSurface *self, FbDraft *draft, gconstpointer data)
{
  int how = GPOINTER_TO_INT (data);
  g_autoptr (GArray) all = list_movers (self, draft->ids, draft->n_ids);
  g_autoptr (GHashTable) shift_of = g_hash_table_new (NULL, NULL);
  g_autofree FbRect *boxes = g_new0 (FbRect, all->len);
  g_autofree FbPoint *shifts = g_new (FbPoint, all->len);
  const Mover *movers = (Mover *) all->data;
  FbPlacement placement;
  guint n = 0;

  for (guint i = 0; i < all->len; i++)
    {
      FbPoint *shift = g_hash_table_lookup (shift_of, GUINT_TO_POINTER (movers[i].carrier));

      if (!shift)
        g_hash_table_insert (shift_of, GUINT_TO_POINTER (movers[i].carrier), shift = &shifts[n++]);
      fb_surface_measure (self, movers[i].id, &placement);
      boxes[shift - shifts] = fb_rect_union (boxes[shift - shifts], placement.body);
    }

  fb_arrange (boxes, n, how % FB_UPRIGHT, how >= FB_UPRIGHT, shifts);
  for (guint i = 0; i < all->len; i++)
    append_mover (draft, &movers[i],
                  *(FbPoint *) g_hash_table_lookup (shift_of, GUINT_TO_POINTER (movers[i].carrier)));
}

void
fb_surface_arrange (FbSurface *self, int how)
{
  fb_surface_edit (self, write_arrangement, GINT_TO_POINTER (how), NULL);
}
