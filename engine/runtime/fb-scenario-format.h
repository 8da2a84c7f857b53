/* The stored forms of actions and scenarios. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-model.h"
#include "engine/runtime/fb-scenario.h"

/* FbAction's members, in order. A variable is an ID and the name of a port. */
#define FB_ACTION_TYPE "(u(us)dxmsuxxtxmsa(us)msmsu)"

/* The last number, and FbUpset's members in order. */
#define FB_SCENARIO_TYPE "(ua(" FB_ACTION_TYPE "uxbddx))"

/* These two return floating references. */
GVariant *fb_action_encode (const FbAction *self);
GVariant *fb_scenario_encode (const FbScenario *self);

/* These fail if it could not have come from a run. The scenario is empty before. */
FbAction *fb_action_decode (GVariant *variant);
gboolean fb_scenario_decode (FbScenario *self, GVariant *variant);

/* Whether each number and duration is one that a command could give. */
gboolean fb_action_is_sound (const FbAction *self);

/* ---- As `state NUMBER` lines, by name: fb-scenario-text.c ---- */

void fb_scenario_print (const FbScenario *self, const FbModel *model, GString *text);

gboolean fb_command_states_upset (const FbCommand *command);

/* Adds the upset of such a line, unless it names what @model lacks. */
gboolean fb_scenario_read (FbScenario *self, const FbModel *model, const FbCommand *command, GError **error);
