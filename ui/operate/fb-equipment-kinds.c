/* The algorithms that have a faceplate. */
#include "ui/operate/fb-equipment.h"

#include <glib/gi18n-lib.h>

enum
{
  MANUAL,
  AUTOMATIC,
  CASCADE
};

static int
get_int (const FbEquipment *self, const char *port)
{
  FbReading reading = fb_equipment_read (self, port);

  return reading.quality & FB_QUALITY_UNKNOWN ? 0 : (int) reading.value;
}

static gboolean
is_on (const FbEquipment *self, const char *port)
{
  return get_int (self, port) != 0;
}

static gboolean
is_off (const FbEquipment *self, const char *port)
{
  return !is_on (self, port) && !(fb_equipment_read (self, port).quality & FB_QUALITY_UNKNOWN);
}

/* Such as "Tripped by JAM (The load is jammed)", where @words is "Tripped by". */
static char *
blame (const FbEquipment *self, const char *words, const char *stem, int number)
{
  g_autofree char *port = number > 0 ? g_strdup_printf ("%s%d", stem, number) : g_strdup (stem);
  g_autofree char *source = fb_equipment_name_source (self, port);
  GString *text = g_string_new (words);

  g_string_replace (text, "%s", source, 1);
  return g_string_free (text, FALSE);
}

static const char *
veto_in_local (const FbEquipment *self)
{
  return is_on (self, "local") ? _ ("It is switched to local, in the field.") : NULL;
}

/* ---- Loops ---- */

static FbEquipmentState
get_station_state (const FbEquipment *self)
{
  const char *words[] = { _ ("Manual"), _ ("Auto"), _ ("Cascade") };

  if (is_on (self, "track"))
    return (FbEquipmentState){ _ ("Interlock"), blame (self, _ ("The output is forced by %s"), "track", 0),
                               TRUE };
  if (is_on (self, "reject"))
    return (FbEquipmentState){ words[MANUAL], blame (self, _ ("Held in manual by %s"), "reject", 0), TRUE };
  return (FbEquipmentState){ words[CLAMP (get_int (self, "mode"), MANUAL, CASCADE)] };
}

static const char *
veto_station_sp (const FbEquipment *self)
{
  if (get_int (self, "mode") == CASCADE)
    return _ ("In cascade the master gives the set point.");
  return get_int (self, "mode") == MANUAL && is_on (self, "sp_tracks")
             ? _ ("In manual the set point follows the measurement.")
             : NULL;
}

static const char *
veto_station_out (const FbEquipment *self)
{
  if (is_on (self, "track"))
    return _ ("An interlock forces the output.");
  return get_int (self, "mode") != MANUAL ? _ ("The output can be entered only in manual.") : NULL;
}

static const char *
veto_leaving_manual (const FbEquipment *self)
{
  return is_on (self, "reject") ? _ ("It is held in manual.") : NULL;
}

static const char *
veto_nudge (const FbEquipment *self)
{
  return get_int (self, "mode") == MANUAL ? veto_station_out (self) : veto_station_sp (self);
}

static FbEquipmentState
get_pid_state (const FbEquipment *self)
{
  g_autofree char *target = fb_equipment_dup_target (self, "track");

  if (is_on (self, "track") && !target)
    return (FbEquipmentState){ _ ("Tracking"), blame (self, _ ("It tracks because of %s"), "track", 0) };
  return (FbEquipmentState){ is_on (self, "track") ? _ ("Manual") : _ ("Auto") };
}

static const char *
veto_pid_out (const FbEquipment *self)
{
  return is_on (self, "track") ? NULL : _ ("The output can be entered only in manual.");
}

/* ---- Motors ---- */

static FbEquipmentState
get_motor_state (const FbEquipment *self)
{
  int trip = get_int (self, "tripped_by"), permit = get_int (self, "blocked_by");

  if (is_on (self, "tripped"))
    return (FbEquipmentState){ _ ("Tripped"),
                               trip > 0 ? blame (self, _ ("Tripped by %s"), "trip", trip)
                                        : g_strdup (_ ("Tripped: it was told to run, and did not")),
                               TRUE };
  if (is_on (self, "run"))
    return (FbEquipmentState){ is_on (self, "running") ? _ ("Running") : _ ("Starting"),
                               g_strdup (veto_in_local (self)) };
  if (permit > 0)
    return (FbEquipmentState){ _ ("Stopped"), blame (self, _ ("Start blocked by %s"), "permit", permit) };
  if (is_off (self, "powered"))
    return (FbEquipmentState){ _ ("Stopped"), blame (self, _ ("No power: %s"), "powered", 0) };
  return (FbEquipmentState){ _ ("Stopped"), g_strdup (veto_in_local (self)) };
}

static const char *
veto_start (const FbEquipment *self)
{
  if (is_on (self, "tripped"))
    return _ ("The trip must be reset first.");
  return is_on (self, "blocked_by") && !is_on (self, "run") ? _ ("A permissive is missing.")
                                                            : veto_in_local (self);
}

/* ---- Valves ---- */

static FbEquipmentState
get_motor_valve_state (const FbEquipment *self)
{
  int open_block = get_int (self, "open_block"), close_block = get_int (self, "close_block");
  FbEquipmentState state = { is_on (self, "opening")   ? C_ ("valve", "Opening")
                             : is_on (self, "closing") ? C_ ("valve", "Closing")
                             : is_on (self, "opened")  ? C_ ("valve state", "Open")
                             : is_on (self, "closed")  ? C_ ("valve", "Closed")
                                                       : _ ("Part open") };

  if (is_on (self, "force_close"))
    return (FbEquipmentState){ state.word, blame (self, _ ("Forced shut by %s"), "force_close", 0), TRUE };
  if (is_on (self, "force_open"))
    return (FbEquipmentState){ state.word, blame (self, _ ("Forced open by %s"), "force_open", 0), TRUE };
  if (is_on (self, "failed"))
    return (FbEquipmentState){ C_ ("valve", "Failed"), g_strdup (_ ("It was driven, and did not move")),
                               TRUE };
  if (open_block > 0 && !is_on (self, "opened"))
    state.cause = blame (self, _ ("Opening blocked by %s"), "may_open", open_block);
  else if (close_block > 0 && !is_on (self, "closed"))
    state.cause = blame (self, _ ("Closing blocked by %s"), "may_close", close_block);
  else
    state.cause = g_strdup (veto_in_local (self));
  return state;
}

static const char *
veto_stroke (const FbEquipment *self, const char *block, const char *moving)
{
  if (is_on (self, "force_close") || is_on (self, "force_open"))
    return _ ("A protection works the valve.");
  if (is_on (self, "failed"))
    return _ ("The failure must be reset first.");
  return is_on (self, block) && !is_on (self, moving) ? _ ("A permissive is missing.") : veto_in_local (self);
}

static const char *
veto_open (const FbEquipment *self)
{
  return veto_stroke (self, "open_block", "opening");
}

static const char *
veto_close (const FbEquipment *self)
{
  return veto_stroke (self, "close_block", "closing");
}

static FbEquipmentState
describe_opening (const FbEquipment *self, const char *port)
{
  double position = fb_equipment_read (self, port).value;

  return (FbEquipmentState){ position < 0.5    ? C_ ("valve", "Closed")
                             : position > 99.5 ? C_ ("valve state", "Open")
                                               : _ ("Part open") };
}

static FbEquipmentState
get_valve_state (const FbEquipment *self)
{
  return describe_opening (self, "position");
}

static FbEquipmentState
get_hand_valve_state (const FbEquipment *self)
{
  return describe_opening (self, "opening");
}

/* An operator does not see a stuck stem, only that the position does not follow. */
static FbEquipmentState
get_control_valve_state (const FbEquipment *self)
{
  if (is_on (self, "trip"))
    return (FbEquipmentState){ _ ("Tripped"), blame (self, _ ("Sent to its safe position by %s"), "trip", 0),
                               TRUE };
  return get_valve_state (self);
}

/* ---- Pumps, fans and tanks ---- */

static FbEquipmentState
get_machine_state (const FbEquipment *self)
{
  gboolean turns = fb_equipment_read (self, "speed").value > 2;

  if (is_on (self, "cavitates"))
    return (FbEquipmentState){ _ ("Cavitating"), g_strdup (_ ("The pressure at its inlet is too low")),
                               TRUE };
  return (FbEquipmentState){ !turns ? _ ("Stopped") : is_on (self, "run") ? _ ("Running") : _ ("Coasting") };
}

static FbEquipmentState
get_tank_state (const FbEquipment *self)
{
  if (fb_equipment_read (self, "spill").value > 0)
    return (FbEquipmentState){ _ ("Spilling"), NULL, TRUE };
  if (fb_equipment_read (self, "level").value < 0.01 * fb_equipment_read (self, "height").value)
    return (FbEquipmentState){ C_ ("tank state", "Empty"), NULL, TRUE };
  return (FbEquipmentState){ _ ("In service") };
}

/* Translators: the measured value, the set point and the output of a controller */
#define PV N_ ("PV")
#define SP N_ ("SP")
#define OUT N_ ("OUT")

/* clang-format off */
#define MACHINE \
  { { FB_GAUGE_MEASURE, N_ ("Speed"), "speed" }, { FB_GAUGE_TARGET, N_ ("Demand"), "demand", "demand" }, \
    { FB_GAUGE_OUTPUT, N_ ("Flow"), "q" } }, \
  { { "start", N_ ("Start"), "run", FB_ORDER_ON, .question = N_ ("Start %s?"), "run", 1 }, \
    { "stop", N_ ("Stop"), "run", FB_ORDER_OFF, .question = N_ ("Stop %s?"), "run", 0 } }, \
  .get_state = get_machine_state, \
  .masters = { { "run", "Motor", "run" }, { "run", "Motor", "running" }, { "demand", "Motor", "speed" } }

#define TANK { { FB_GAUGE_MEASURE, N_ ("Level"), "level", .high = "height" } }, .get_state = get_tank_state
/* clang-format on */

const FbEquipmentKind fb_equipment_kinds[] = {
  { "Station",
    { { FB_GAUGE_MEASURE, PV, "pv" },
      { FB_GAUGE_TARGET, SP, "sp", "new_sp", "set_sp", "sp_low", "sp_high", veto_station_sp },
      { FB_GAUGE_OUTPUT, OUT, "out", "new_out", "set_out", "low", "high", veto_station_out } },
    { { "manual", N_ ("Manual"), "to_manual", .lit_by = "mode", .lit_at = MANUAL },
      { "auto", N_ ("Auto"), "to_auto", .lit_by = "mode", .lit_at = AUTOMATIC, .veto = veto_leaving_manual },
      { "cascade", N_ ("Cascade"), "to_cascade", .lit_by = "mode", .lit_at = CASCADE,
        .veto = veto_leaving_manual },
      { "lower", N_ ("▼ Lower"), "lower", FB_ORDER_HOLD, .row = 1, .veto = veto_nudge },
      { "raise", N_ ("▲ Raise"), "raise", FB_ORDER_HOLD, .row = 1, .veto = veto_nudge } },
    .get_state = get_station_state },

  { "PID",
    { { FB_GAUGE_MEASURE, PV, "pv" },
      { FB_GAUGE_TARGET, SP, "sp", "sp" },
      { FB_GAUGE_OUTPUT, OUT, "out", "follow", NULL, "low", "high", veto_pid_out } },
    { { "manual", N_ ("Manual"), "track", FB_ORDER_ON, .lit_by = "track", .lit_at = 1 },
      { "auto", N_ ("Auto"), "track", FB_ORDER_OFF, .lit_by = "track", .lit_at = 0 } },
    .get_state = get_pid_state,
    /* A slave that takes a Station's output for its set point is a loop of its own. */
    .masters = { { "sp", "Station", "sp" } } },

  { "Motor",
    { { FB_GAUGE_MEASURE, N_ ("Speed"), "speed" } },
    { { "start", N_ ("Start"), "start", .question = N_ ("Start %s?"), "run", 1, veto_start },
      { "stop", N_ ("Stop"), "stop", .question = N_ ("Stop %s?"), "run", 0, veto_in_local },
      { "reset", N_ ("Reset"), "reset" } },
    { { N_ ("Permissives"), "permit", TRUE }, { N_ ("Trips"), "trip", FALSE } },
    get_motor_state },

  { "MotorValve",
    { { FB_GAUGE_MEASURE, N_ ("Position"), "position" } },
    { { "open", N_ ("Open"), "open", .question = N_ ("Open %s?"), "opened", 1, veto_open, "seal_in" },
      { "close", N_ ("Close"), "close", .question = N_ ("Close %s?"), "closed", 1, veto_close, "seal_in" },
      { "stop", N_ ("Stop"), "stop", .row = 1, .veto = veto_in_local },
      { "reset", N_ ("Reset"), "reset", .row = 1 } },
    { { N_ ("To Open"), "may_open", TRUE }, { N_ ("To Close"), "may_close", TRUE } },
    get_motor_valve_state },

  { "ControlValve",
    { { FB_GAUGE_MEASURE, N_ ("Position"), "position" }, { FB_GAUGE_TARGET, N_ ("Demand"), "in", "in" } },
    .get_state = get_control_valve_state },

  { "Pump", MACHINE },
  { "Fan", MACHINE },

  { "Valve",
    { { FB_GAUGE_MEASURE, N_ ("Position"), "position" },
      { FB_GAUGE_TARGET, N_ ("Demand"), "demand", "demand" },
      { FB_GAUGE_OUTPUT, N_ ("Flow"), "q" } },
    .get_state = get_valve_state,
    .masters = { { "demand", "ControlValve", "position" }, { "demand", "MotorValve", "position" } } },

  { "HandValve",
    { { FB_GAUGE_MEASURE, N_ ("Position"), "opening", "opening" } },
    .get_state = get_hand_valve_state,
    .masters = { { "opening", "ControlValve", "position" }, { "opening", "MotorValve", "position" } } },

  { "Tank", TANK },
  { "ClosedTank", TANK },

  { NULL },
};
