#include "engine/sdk/fb-arena.h"

#include "engine/sdk/fb-setup.h"

#define MAX_WORDS (1 << 25)
#define MAX_COUNT 0x1p53
#define MAX_ID 0x1p31

size_t
fb_arena_measure (const FbArenaLayout *layout)
{
  return layout->n_reserved + layout->n_processes * fb_arena_count_process_words (layout) +
         layout->n_events * FB_WORDS (FbSavedEvent) + layout->n_sets * FB_WORDS (FbSavedSet) +
         FB_WORDS (FbArenaSummary);
}

static gboolean
is_room (int n)
{
  return n >= 0 && n <= FB_MAX_ROOM;
}

static size_t
count_words (size_t n_bytes)
{
  return (MIN (n_bytes, MAX_WORDS * sizeof (double)) + sizeof (double) - 1) / sizeof (double);
}

bool
fb_pro_module_declare (FbSetup *setup, const FbProcessSpec *spec)
{
  FbArena arena = { *spec, .stream = setup->stream };
  FbArenaLayout *layout = &arena.layout;
  gboolean is_whole = spec->models != NULL && spec->n_models > 0;

  for (int i = 0; is_whole && i < spec->n_models; i++)
    {
      is_whole = spec->models[i].run != NULL;
      layout->n_state = MAX (layout->n_state, count_words (spec->models[i].state_size));
      layout->n_shared = MAX (layout->n_shared, count_words (spec->models[i].shared_size));
    }
  if (!is_whole)
    return fb_setup_refuse (setup,
                            N_ ("This algorithm lacks a root process, or the “run” of a process model."));
  if (!is_room (spec->max_events) || !is_room (spec->max_children) || !is_room (spec->max_sets))
    return fb_setup_refuse (
        setup, N_ ("A module has room for 0 to %d events, children and sets. Ask for less."), FB_MAX_ROOM);
  layout->n_processes = (size_t) spec->max_children + 1;
  layout->n_events = (size_t) spec->max_events;
  layout->n_sets = (size_t) spec->max_sets;
  if (fb_arena_count_process_words (layout) > MAX_WORDS / layout->n_processes ||
      fb_arena_measure (layout) > MAX_WORDS)
    return fb_setup_refuse (
        setup, N_ ("A module’s processes and events may take %d MB at most. Ask for less."), MAX_WORDS >> 17);
  g_free (setup->arena);
  setup->arena = g_memdup2 (&arena, sizeof arena);
  return true;
}

void
fb_arena_label (const FbArenaLayout *layout, double *memory)
{
  FbArenaSummary *summary = fb_arena_get_summary (layout, memory);

  summary->n_reserved = (double) layout->n_reserved;
  summary->n_state = (double) layout->n_state;
  summary->n_shared = (double) layout->n_shared;
  summary->n_processes = (double) layout->n_processes;
  summary->n_events = (double) layout->n_events;
  summary->n_sets = (double) layout->n_sets;
}

static gboolean
read_size (double word, double most, size_t *size)
{
  *size = fb_is_whole_within (word, 0, most) ? (size_t) word : 0;
  return (double) *size == word;
}

static gboolean
read_layout (const double *memory, size_t n, FbArenaLayout *layout)
{
  const FbArenaSummary *summary;

  if (n < FB_WORDS (FbArenaSummary))
    return FALSE;
  summary = (const FbArenaSummary *) (memory + n) - 1;
  return read_size (summary->n_reserved, (double) n, &layout->n_reserved) &&
         read_size (summary->n_state, MAX_WORDS, &layout->n_state) &&
         read_size (summary->n_shared, MAX_WORDS, &layout->n_shared) &&
         read_size (summary->n_processes, FB_MAX_ROOM + 1, &layout->n_processes) &&
         read_size (summary->n_events, FB_MAX_ROOM, &layout->n_events) &&
         read_size (summary->n_sets, FB_MAX_ROOM, &layout->n_sets) && fb_arena_measure (layout) == n;
}

static gboolean
is_sound_event (const FbArenaLayout *layout, const double *memory, const FbSavedEvent *event)
{
  return fb_is_whole_within (event->serial, 1, fb_arena_get_summary (layout, memory)->last_serial) &&
         fb_is_whole_within (event->time_us, 0, FB_LAST_TIME_US) &&
         fb_is_whole_within (event->code, G_MININT, G_MAXINT) &&
         fb_is_whole_within (event->port, -1, FB_MAX_PORTS - 1) &&
         fb_is_whole_within (event->process, 0, (double) layout->n_processes - 1) &&
         fb_arena_get_process (layout, memory, (size_t) event->process)->serial != 0;
}

gboolean
fb_arena_is_sound (const FbArena *self, const double *memory)
{
  const FbArenaLayout *layout = &self->layout;
  const FbArenaSummary *summary = fb_arena_get_summary (layout, memory);
  const FbSavedEvent *events = fb_arena_get_events (layout, memory);
  const FbSavedProcess *root = fb_arena_get_process (layout, memory, 0);
  FbArenaLayout found;
  gboolean is_sound =
      read_layout (memory, fb_arena_measure (layout), &found) && memcmp (&found, layout, sizeof found) == 0 &&
      fb_is_whole_within (summary->home, 1, MAX_ID) &&
      fb_is_whole_within (summary->last_serial, 0, MAX_COUNT / 2) &&
      fb_is_whole_within (summary->last_us, 0, FB_LAST_TIME_US) &&
      fb_is_whole_within (summary->n_draws, 0, MAX_COUNT) && root->serial != 0 && root->model == 0;

  for (size_t i = 0; is_sound && i < layout->n_processes; i++)
    {
      const FbSavedProcess *process = fb_arena_get_process (layout, memory, i);

      is_sound = process->serial == 0 || (fb_is_whole_within (process->serial, 1, summary->last_serial) &&
                                          fb_is_whole_within (process->model, 0, self->spec.n_models - 1));
    }
  for (size_t i = 0; is_sound && i < layout->n_events; i++)
    is_sound = events[i].serial == 0 || is_sound_event (layout, memory, &events[i]);
  return is_sound;
}

/* Entries keep their slots, since handles name them. Each starts with a word that is 0 if it is free. */
static gboolean
carry_entries (const void *from, size_t n_from, void *to, size_t n_to, size_t n_words)
{
  for (size_t i = n_to; i < n_from; i++)
    if (((const double *) from)[i * n_words] != 0)
      return FALSE;
  memcpy (to, from, MIN (n_from, n_to) * n_words * sizeof (double));
  return TRUE;
}

static gboolean
carry_kernel_part (const FbArenaLayout *old, const double *from, const FbArenaLayout *layout, double *to)
{
  const FbArenaSummary *summary = fb_arena_get_summary (old, from);

  /* More room is the cure for a module that was stopped. */
  if (old->n_state != layout->n_state || old->n_shared != layout->n_shared ||
      (summary->is_stopped != 0 && memcmp (old, layout, sizeof *old) != 0))
    return FALSE;
  *fb_arena_get_summary (layout, to) = *summary;
  fb_arena_label (layout, to);
  return carry_entries (fb_arena_get_process (old, from, 0), old->n_processes,
                        fb_arena_get_process (layout, to, 0), layout->n_processes,
                        fb_arena_count_process_words (layout)) &&
         carry_entries (fb_arena_get_events (old, from), old->n_events, fb_arena_get_events (layout, to),
                        layout->n_events, FB_WORDS (FbSavedEvent)) &&
         carry_entries (fb_arena_get_sets (old, from), old->n_sets, fb_arena_get_sets (layout, to),
                        layout->n_sets, FB_WORDS (FbSavedSet));
}

gboolean
fb_arena_carry (const FbArena *self, const FbAlgorithm *algorithm, const void *config, const double *from,
                size_t n_from, double *to)
{
  const FbArenaLayout *layout = &self->layout;
  FbArenaLayout old;
  gboolean is_carried = read_layout (from, n_from, &old) && carry_kernel_part (&old, from, layout, to);

  if (is_carried && algorithm->carry != NULL)
    is_carried = algorithm->carry (config, from, old.n_reserved, to, layout->n_reserved);
  else if (is_carried && old.n_reserved == layout->n_reserved)
    memcpy (to, from, old.n_reserved * sizeof (double));
  else
    is_carried = FALSE;
  if (!is_carried)
    memset (to, 0, fb_arena_measure (layout) * sizeof (double));
  return is_carried;
}
