/* A network's frame: its modules give their laws, the flows are solved, and the enthalpies follow.
 *
 * The laws see the densities of the last solution. Where those turn out to be far off, as at the start or
 * when a steam line is opened, all is done again with the new ones. */
#include "engine/runtime/fb-network-private.h"

#define DENSITY_CHANGE 0.02
#define MAX_PASSES 4
#define FIRST_DENSITY_CHANGE 1e-10
#define MAX_FIRST_PASSES 30

gboolean
fb_network_is_due (const FbNetwork *self, gint64 time_us)
{
  for (guint i = 0; i < self->chunks->len; i++)
    if (((const FbChunk *) g_ptr_array_index (self->chunks, i))->next_us == time_us)
      return TRUE;
  return FALSE;
}

static void
load (FbNetwork *self)
{
  self->has_new = FALSE;
  self->nodes[0].last_p = self->nodes[0].p = FB_ATMOSPHERE;
  for (int i = 1; i < self->n_nodes; i++)
    {
      FbNode *node = &self->nodes[i];

      node->last_p = node->p = *fb_piece_get_saved (node->piece, FB_SAVED_P);
      node->last_h = node->h = *fb_piece_get_saved (node->piece, FB_SAVED_H);
      node->is_new =
          node->piece->chunk != NULL && node->piece->block->marks[node->piece->lane] & FB_MARK_FRESH;
      self->has_new |= node->is_new;
    }
  for (int i = 0; i < self->n_links; i++)
    {
      const FbPiece *piece = self->links[i].piece;

      self->links[i].q = *fb_piece_get_saved (piece, FB_SAVED_Q + i - piece->first_link);
    }
}

static void
preset_vessel (FbNetwork *self, int index)
{
  const FbNode *node = &self->nodes[index];
  FbVessel *vessel = &self->vessels[index];

  vessel->p = node->last_p;
  vessel->h = node->last_h;
  vessel->capacity = vessel->mass = index == 0 || node->piece->chunk == NULL ? INFINITY : 0;
  vessel->draw = 0;
  for (int i = 0; i < node->n_nozzles; i++)
    vessel->nozzles[i] = (FbNozzle){ .h = NAN, .supply = INFINITY };
}

static void
preset_path (FbNetwork *self, int index)
{
  FbPath *path = &self->paths[index];

  *path = (FbPath){ .from = path->from, .to = path->to, .fluid = path->fluid, .n = 2, .keep = 1 };
  path->q = self->links[index].q;
}

/* A junction has only the state that the last solution gave it. Any other vessel states its own. */
static void
take_vessel (FbNetwork *self, int index, gboolean is_first_pass)
{
  const FbVessel *vessel = &self->vessels[index];
  FbNode *node = &self->nodes[index];

  node->is_fixed = isinf (vessel->capacity) != 0;
  node->storage = node->is_fixed ? 0 : vessel->capacity / fb_piece_get_step_s (node->piece);
  node->is_new &= vessel->capacity == 0;
  if (vessel->capacity > 0 && (is_first_pass || node->is_fixed))
    {
      node->p = vessel->p;
      node->h = vessel->h;
    }
}

static void
ask (const FbPiece *piece, FbKernel kernel)
{
  if (piece->chunk != NULL)
    kernel (&piece->chunk->batch, piece->lane, piece->lane + 1);
}

static void
ask_laws (FbNetwork *self, gboolean of_paths, gboolean is_first_pass)
{
  for (int i = 0; i < self->n_pieces; i++)
    {
      const FbPiece *piece = &self->pieces[i];

      if ((piece->n_links > 0) != of_paths)
        continue;
      if (piece->node != 0)
        preset_vessel (self, piece->node);
      for (int link = piece->first_link; link < piece->first_link + piece->n_links; link++)
        preset_path (self, link);
      ask (piece, piece->block->algorithm->law);
      if (piece->node != 0)
        take_vessel (self, piece->node, is_first_pass);
    }
  for (int i = 0; of_paths && i < self->n_links; i++)
    for (int end = 0; end < 2; end++)
      self->links[i].head[end] = fb_network_get_nozzle (self, &self->links[i], end)->head;
}

static const FbPiece *
find_unsound (const FbNetwork *self)
{
  for (int i = 1; i < self->n_nodes; i++)
    {
      const FbVessel *vessel = &self->vessels[i];

      if (!isfinite (vessel->p + vessel->h + vessel->draw) || !(vessel->capacity >= 0 && vessel->mass >= 0))
        return self->nodes[i].piece;
    }
  for (int i = 0; i < self->n_links; i++)
    if (!fb_path_is_sound (&self->paths[i]))
      return self->links[i].piece;
  return NULL;
}

static void
ask_heat (FbNetwork *self)
{
  for (int i = 0; i < self->n_links; i++)
    {
      self->paths[i].q = self->links[i].q;
      self->paths[i].from.p = fb_network_get_pressure (self, &self->links[i], 0);
      self->paths[i].to.p = fb_network_get_pressure (self, &self->links[i], 1);
    }
  for (int i = 0; i < self->n_pieces; i++)
    ask (&self->pieces[i], self->pieces[i].block->algorithm->heat);
  for (int i = 0; i < self->n_links; i++)
    if (self->links[i].q == 0)
      {
        self->paths[i].keep = 1;
        self->paths[i].gain = 0;
      }
}

static void
begin (FbNetwork *self)
{
  for (guint i = 0; i < self->chunks->len; i++)
    fb_chunk_begin (g_ptr_array_index (self->chunks, i));
  for (int i = 0; i < self->n_pieces; i++)
    {
      const FbPiece *piece = &self->pieces[i];

      if (piece->chunk != NULL)
        {
          fb_chunk_feed (piece->chunk, piece->first_feed, piece->end_feed);
          fb_chunk_start (piece->chunk, piece->lane, piece->lane + 1);
        }
    }
  load (self);
  for (int i = 0; i < self->n_nodes; i++)
    preset_vessel (self, i);
  take_vessel (self, 0, TRUE);
  ask_laws (self, FALSE, TRUE);
  if (self->has_new)
    fb_network_seed (self);
  fb_network_show_streams (self);
  ask_laws (self, TRUE, TRUE);
}

static const FbPiece *
run_pass (FbNetwork *self)
{
  const FbPiece *trouble = find_unsound (self);

  if (trouble == NULL)
    trouble = fb_network_solve_flows (self);
  if (trouble != NULL)
    return trouble;
  ask_heat (self);
  return fb_network_mix (self);
}

static void
hold (FbNetwork *self)
{
  begin (self);
  for (int i = 0; i < self->n_nodes; i++)
    {
      FbNode *node = &self->nodes[i];

      node->taken = self->vessels[i].draw;
      node->p = isfinite (node->p) ? node->p : node->last_p;
      node->h = isfinite (node->h) ? node->h : node->last_h;
    }
  ask_heat (self);
}

gboolean
fb_network_solve (FbNetwork *self)
{
  begin (self);
  for (int pass = 1; (self->trouble = run_pass (self)) == NULL; pass++)
    {
      if (fb_network_show_streams (self) <= (self->has_new ? FIRST_DENSITY_CHANGE : DENSITY_CHANGE) ||
          pass == (self->has_new ? MAX_FIRST_PASSES : MAX_PASSES))
        break;
      ask_laws (self, TRUE, FALSE);
    }
  if (self->trouble != NULL)
    hold (self);
  fb_network_tally (self);
  self->is_unsaved = TRUE;
  return self->trouble == NULL;
}

void
fb_network_mark (FbNetwork *self, gint64 time_us, FbFaults *faults)
{
  guint8 marks_before = 0;

  for (int i = 0; (self->is_marked || self->trouble != NULL) && i < self->n_pieces; i++)
    {
      FbBlock *block = self->pieces[i].block;
      guint8 *marks = &block->marks[self->pieces[i].lane];

      marks_before |= *marks;
      *marks = (guint8) (self->trouble != NULL ? *marks | FB_MARK_UNBALANCED : *marks & ~FB_MARK_UNBALANCED);
      block->marked |= self->trouble != NULL;
    }
  self->is_marked = self->trouble != NULL;
  if (self->trouble != NULL && !(marks_before & FB_MARK_UNBALANCED))
    fb_faults_add (faults, (FbFault){ FB_MARK_UNBALANCED, self->trouble->id, 0, time_us });
}

void
fb_network_update (FbNetwork *self)
{
  for (int i = 0; self->is_unsaved && i < self->n_pieces; i++)
    {
      const FbPiece *piece = &self->pieces[i];

      if (piece->chunk != NULL && piece->node != 0)
        {
          *fb_piece_get_saved (piece, FB_SAVED_P) = self->nodes[piece->node].p;
          *fb_piece_get_saved (piece, FB_SAVED_H) = self->nodes[piece->node].h;
        }
      for (int link = 0; piece->chunk != NULL && link < piece->n_links; link++)
        *fb_piece_get_saved (piece, FB_SAVED_Q + link) = self->links[piece->first_link + link].q;
    }
  self->is_unsaved = FALSE;
}

FbId
fb_network_get_trouble (const FbNetwork *self)
{
  const FbPiece *first = self->pieces;

  /* A network that has just been planned has only the marks. */
  if (!(first->block->marks[first->lane] & FB_MARK_UNBALANCED))
    return 0;
  return self->trouble != NULL ? self->trouble->id : first->id;
}
