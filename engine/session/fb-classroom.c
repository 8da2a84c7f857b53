#include "engine/session/fb-classroom.h"

#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

struct FbClassroom
{
  GMutex lock;
  GCond has_moved;
  GPtrArray *guests;
  FbClassPhase phase;
  gboolean is_shut;
  const FbRoll *roll; /* NULL unless the crews' plants take visits */

  /* By plant. */
  FbWorker *workers[1 + FB_MAX_CLASS_PLANTS];
  GVariant *states[1 + FB_MAX_CLASS_PLANTS];
};

struct FbGuest
{
  FbClassroom *room;
  FbUser *user;
  FbVisitKind kind;
  GSource *summons;
  guint at, due;
};

FbClassroom *
fb_classroom_new (FbWorker *own)
{
  FbClassroom *self = g_new0 (FbClassroom, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->has_moved);
  self->guests = g_ptr_array_new ();
  self->workers[0] = own;
  return self;
}

void
fb_classroom_free (FbClassroom *self)
{
  g_ptr_array_unref (self->guests);
  g_cond_clear (&self->has_moved);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static gboolean
check_phase (const FbClassroom *self, FbClassPhase phase, GError **error)
{
  static const char *const reasons[] = {
    [FB_CLASS_NONE] = N_ ("No class is under way. Start one first."),
    [FB_CLASS_STARTING] = N_ ("A class is being started. Wait for that."),
    [FB_CLASS_UNDER_WAY] = N_ ("A class is under way. End it first."),
    [FB_CLASS_ENDING] = N_ ("The class is ending. Wait for that."),
  };

  return self->phase == phase || fb_refuse (error, "%s", _ (reasons[self->phase]));
}

gboolean
fb_classroom_refuse_plant (guint plant, GError **error)
{
  return fb_refuse (error, _ ("The class has no plant %u. Give the number of one that is listed."), plant);
}

FbUser *
fb_classroom_cast_user (const FbUser *user)
{
  return user->role > FB_INSTRUCTOR ? fb_user_new (user->name, FB_INSTRUCTOR, NULL) : fb_user_ref (user);
}

/* ---- Guests ---- */

static void
summon (FbGuest *guest, guint plant)
{
  guest->due = plant;
  if (guest->due != guest->at)
    g_source_set_ready_time (guest->summons, 0);
}

FbGuest *
fb_guest_new (FbClassroom *room, const FbUser *user, FbVisitKind kind, GSource *summons)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->lock);
  FbGuest *self = g_new (FbGuest, 1);

  *self = (FbGuest){ room, fb_user_ref (user), kind, g_source_ref (summons),
                     .due = room->roll != NULL ? fb_roll_find_plant (room->roll, user->name) : 0 };
  g_ptr_array_add (room->guests, self);
  return self;
}

void
fb_guest_free (FbGuest *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->room->lock);

  g_ptr_array_remove (self->room->guests, self);
  g_cond_signal (&self->room->has_moved);
  g_source_unref (self->summons);
  fb_user_unref (self->user);
  g_free (self);
}

FbSeat *
fb_guest_sit (FbGuest *self, FbOutbox *outbox)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->room->lock);
  g_autoptr (FbUser) user = self->due != 0 ? fb_classroom_cast_user (self->user) : fb_user_ref (self->user);

  self->at = self->due;
  g_cond_signal (&self->room->has_moved);
  return fb_seat_new (self->room->workers[self->at], user, self->kind, outbox);
}

gboolean
fb_guest_must_move (FbGuest *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->room->lock);

  return self->due != self->at;
}

/* Only its own thread changes where it is. */
gboolean
fb_guest_is_away (const FbGuest *self)
{
  return self->at != 0;
}

gboolean
fb_guest_aim (FbGuest *self, guint plant, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->room->lock);

  if (plant != 0 && !check_phase (self->room, FB_CLASS_UNDER_WAY, error))
    return FALSE;
  if (plant != 0 && plant > self->room->roll->n_crews)
    return fb_classroom_refuse_plant (plant, error);
  summon (self, plant);
  return TRUE;
}

static GVariant *
list_present (const FbClassroom *self, guint plant)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < self->guests->len; i++)
    {
      const FbGuest *guest = g_ptr_array_index (self->guests, i);

      if (guest->at == plant && guest->kind == FB_VISIT_STATION &&
          !g_ptr_array_find_with_equal_func (names, guest->user->name, g_str_equal, NULL))
        g_ptr_array_add (names, guest->user->name);
    }
  return g_variant_new_strv ((const char *const *) names->pdata, names->len);
}

static void
add_plant (const FbClassroom *self, guint plant, GVariantBuilder *plants)
{
  const FbCrew *crew = &self->roll->crews[plant - 1];
  GVariantIter fields;

  g_variant_builder_open (plants, G_VARIANT_TYPE (FB_CLASS_PLANT_TYPE));
  g_variant_builder_add (plants, "u", plant);
  g_variant_builder_add (plants, "s", crew->name);
  g_variant_builder_add (plants, "^as", crew->users);
  g_variant_builder_add_value (plants, list_present (self, plant));
  g_variant_iter_init (&fields, self->states[plant]);
  for (GVariant *field; (field = g_variant_iter_next_value (&fields)); g_variant_unref (field))
    g_variant_builder_add_value (plants, field);
  g_variant_builder_close (plants);
}

GVariant *
fb_guest_survey (FbGuest *self)
{
  const FbClassroom *room = self->room;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->room->lock);
  GVariantBuilder plants = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_CLASS_PLANT_TYPE));

  for (guint plant = 1; room->phase == FB_CLASS_UNDER_WAY && plant <= room->roll->n_crews; plant++)
    add_plant (room, plant, &plants);
  return g_variant_new ("(usu@a*)", (guint) room->phase, room->roll != NULL ? room->roll->lesson : "",
                        self->at, g_variant_builder_end (&plants));
}

/* ---- The class ---- */

gboolean
fb_classroom_turn (FbClassroom *self, FbClassPhase from, FbClassPhase to, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->is_shut && to != FB_CLASS_NONE)
    return fb_refuse (error, _ ("The project is closed."));
  if (!check_phase (self, from, error))
    return FALSE;
  self->phase = to;
  return TRUE;
}

gboolean
fb_classroom_shut (FbClassroom *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->is_shut = TRUE;
  return self->phase == FB_CLASS_NONE;
}

void
fb_classroom_post (FbClassroom *self, guint plant, GVariant *state)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->states[plant], g_variant_unref);
  self->states[plant] = g_variant_ref (state);
}

void
fb_classroom_admit (FbClassroom *self, const FbRoll *roll, FbWorker *const *workers)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->phase = FB_CLASS_UNDER_WAY;
  self->roll = roll;
  for (guint i = 0; i < roll->n_crews; i++)
    self->workers[i + 1] = workers[i];
  for (guint i = 0; i < self->guests->len; i++)
    {
      FbGuest *guest = g_ptr_array_index (self->guests, i);

      summon (guest, fb_roll_find_plant (roll, guest->user->name));
    }
}

static gboolean
is_anyone_away (const FbClassroom *self)
{
  for (guint i = 0; i < self->guests->len; i++)
    if (fb_guest_is_away (g_ptr_array_index (self->guests, i)))
      return TRUE;
  return FALSE;
}

void
fb_classroom_dismiss (FbClassroom *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->phase = FB_CLASS_ENDING;
  self->roll = NULL;
  for (guint i = 0; i < self->guests->len; i++)
    summon (g_ptr_array_index (self->guests, i), 0);
  while (is_anyone_away (self))
    g_cond_wait (&self->has_moved, &self->lock);
  for (guint plant = 1; plant <= FB_MAX_CLASS_PLANTS; plant++)
    {
      self->workers[plant] = NULL;
      g_clear_pointer (&self->states[plant], g_variant_unref);
    }
}
