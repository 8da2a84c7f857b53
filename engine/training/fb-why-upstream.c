/* The candidates: what was done upstream of the places where a chain reaches the process. */
#include "engine/model/fb-tree.h"
#include "engine/training/fb-why-private.h"

typedef struct
{
  guint distance;
  gint64 time_us;
  const FbDeed *deed; /* or else */
  const FbTapeEdit *edit;
} Candidate;

/* A pipe works both ways, so each end's module is upstream of its vessel too. */
static GHashTable *
map_pipes (const FbModel *model)
{
  GHashTable *ends = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) modules = fb_model_list_flat (model);

  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);

      for (int p = 0; p < module->n_bindings; p++)
        {
          const FbItem *vessel =
              fb_port_is_end (&module->module.shape->ports[p])
                  ? fb_why_find_writer (model, fb_why_find_holder (model, fb_module_get_port (module, p)),
                                        NULL)
                  : NULL;

          if (vessel != NULL && !g_hash_table_contains (ends, vessel))
            g_hash_table_insert (ends, (gpointer) vessel, g_ptr_array_new ());
          if (vessel != NULL)
            g_ptr_array_add (g_hash_table_lookup (ends, vessel), (gpointer) module);
        }
    }
  return ends;
}

typedef struct
{
  const FbModel *model;
  GHashTable *distances; /* of FbRef, to the distance + 1; a module is one with no port */
  GQueue modules;
} Walk;

static guint
get_distance (const Walk *self, FbRef ref)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->distances, &ref)) - 1;
}

static gboolean
note (Walk *self, FbRef ref, guint distance)
{
  return !g_hash_table_contains (self->distances, &ref) &&
         g_hash_table_insert (self->distances, g_memdup2 (&ref, sizeof ref), GUINT_TO_POINTER (distance + 1));
}

static void
reach_module (Walk *self, const FbItem *module, guint distance)
{
  if (module != NULL && note (self, (FbRef){ module->id }, distance))
    g_queue_push_tail (&self->modules, (gpointer) module);
}

static void
reach_variable (Walk *self, FbRef variable, guint distance)
{
  if (note (self, variable, distance))
    reach_module (self, fb_why_find_writer (self->model, variable, NULL), distance);
}

static void
walk_from (Walk *self, FbRef seed)
{
  g_autoptr (GHashTable) ends = map_pipes (self->model);

  reach_variable (self, seed, 0);
  for (const FbItem *module; (module = g_queue_pop_head (&self->modules));)
    {
      guint distance = get_distance (self, (FbRef){ module->id }) + 1;
      const GPtrArray *piped = g_hash_table_lookup (ends, module);

      for (int p = 0; p < module->n_bindings; p++)
        if (module->module.shape->ports[p].role != FB_OUTPUT)
          reach_variable (self, fb_why_find_holder (self->model, fb_module_get_port (module, p)), distance);
      for (guint i = 0; piped != NULL && i < piped->len; i++)
        reach_module (self, g_ptr_array_index (piped, i), distance);
    }
}

/* Of those of one @kind on one @place, such as the writes of a slider, only the latest is kept. */
static void
offer (GHashTable *found, FbRef place, guint kind, Candidate candidate)
{
  g_autofree char *key = g_strdup_printf ("%u %u %u", place.id, place.port, kind);
  const Candidate *rival = g_hash_table_lookup (found, key);

  if (candidate.distance != G_MAXUINT &&
      (rival == NULL || candidate.time_us > rival->time_us ||
       (candidate.time_us == rival->time_us && candidate.distance <= rival->distance)))
    g_hash_table_insert (found, g_steal_pointer (&key), g_memdup2 (&candidate, sizeof candidate));
}

static void
gather (FbTape *tape, FbShift seed, GHashTable *found)
{
  g_autoptr (GHashTable) distances = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  g_autoptr (GHashTable) pressed = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);
  const GArray *deeds = fb_tape_get_deeds (tape), *edits = fb_tape_get_edits (tape);
  Walk walk = { fb_tape_get_model (tape, seed.time_us), distances };

  walk_from (&walk, seed.variable);
  for (guint i = 0; i < deeds->len; i++)
    {
      const FbDeed *deed = &g_array_index (deeds, FbDeed, i);
      FbActionKind kind = deed->action->kind;
      FbRef variable = fb_why_find_holder (walk.model, deed->action->variable);
      gboolean is_lift = kind == FB_ACTION_WRITE && g_hash_table_remove (pressed, &deed->action->variable) &&
                         deed->action->value == 0;

      if (kind == FB_ACTION_PRESS)
        g_hash_table_add (pressed, &deed->action->variable);
      if (!is_lift && (kind <= FB_ACTION_PRESS || kind == FB_ACTION_OVERRIDE || kind == FB_ACTION_FAIL) &&
          fb_why_get_onset_us (deed) <= seed.time_us)
        offer (found, variable, kind,
               (Candidate){ get_distance (&walk, variable), fb_why_get_onset_us (deed), deed });
    }
  for (guint i = 0; i < edits->len; i++)
    {
      const FbTapeEdit *edit = &g_array_index (edits, FbTapeEdit, i);
      Candidate candidate = { get_distance (&walk, (FbRef){ edit->item }), edit->time_us, NULL, edit };

      if (edit->time_us <= seed.time_us && *edit->text != '\0')
        offer (found, (FbRef){ g_str_hash (edit->text) }, G_MAXUINT, candidate);
    }
}

static int
compare_lateness (const FbWhyLink *a, const FbWhyLink *b)
{
  return a->time_us != b->time_us ? (a->time_us < b->time_us ? 1 : -1) : strcmp (a->text, b->text);
}

/* In a long run, old actions nearby must not crowd out a malfunction, or what was just done. */
static int
compare_worth (gconstpointer first, gconstpointer second)
{
  const FbWhyLink *a = first, *b = second;

  return (a->kind == FB_WHY_UPSET) != (b->kind == FB_WHY_UPSET) ? (a->kind == FB_WHY_UPSET ? -1 : 1)
                                                                : compare_lateness (a, b);
}

static int
compare_nearness (gconstpointer first, gconstpointer second)
{
  const FbWhyLink *a = first, *b = second;

  return a->depth != b->depth ? (a->depth < b->depth ? -1 : 1) : compare_lateness (a, b);
}

static gboolean
is_in_chain (const FbWhy *self, const FbWhyLink *candidate)
{
  for (guint i = 0; i < self->links->len; i++)
    {
      const FbWhyLink *link = &g_array_index (self->links, FbWhyLink, i);

      if (link->kind == candidate->kind && compare_lateness (link, candidate) == 0)
        return TRUE;
    }
  return FALSE;
}

void
fb_why_list_candidates (FbWhy *self, FbTape *tape, const GArray *seeds)
{
  g_autoptr (GHashTable) found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  gpointer data;

  for (guint i = 0; i < seeds->len; i++)
    gather (tape, g_array_index (seeds, FbShift, i), found);
  for (g_hash_table_iter_init (&iter, found); g_hash_table_iter_next (&iter, NULL, &data);)
    {
      const Candidate *candidate = data;
      const FbWhyLink *link =
          candidate->deed != NULL
              ? fb_why_add_deed (self->candidates, candidate->distance, tape, candidate->deed)
              : fb_why_add_edit (self->candidates, candidate->distance, tape, candidate->edit);

      if (is_in_chain (self, link))
        g_array_set_size (self->candidates, self->candidates->len - 1);
    }
  g_array_sort (self->candidates, compare_worth);
  self->n_more_candidates = MAX (self->candidates->len, FB_WHY_MAX_CANDIDATES) - FB_WHY_MAX_CANDIDATES;
  g_array_set_size (self->candidates, self->candidates->len - self->n_more_candidates);
  g_array_sort (self->candidates, compare_nearness);
}
