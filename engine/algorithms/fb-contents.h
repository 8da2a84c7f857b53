/* What a rigid vessel holds: a well-mixed fluid, and metal at the same temperature. Mass and energy are kept,
 * and the rest follows from them, whether the vessel is dry, boiling or full of water. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

typedef struct
{
  FbFluid fluid;
  double volume;
  double metal; /* kJ/K */
} FbShell;

/* Part of an algorithm's state. */
typedef struct
{
  double mass;
  double energy; /* the fluid's internal energy, in kJ */
  FbStream stream;
} FbContents;

void fb_contents_fill (FbContents *self, const FbShell *shell, double rho, double t);

/* Either amount may be negative. @energy is in kJ, and counts the enthalpy of @mass. Returns false if the
 * result is out of the fluid's range, and is not to be kept. */
bool fb_contents_add (FbContents *self, const FbShell *shell, double mass, double energy);

/* The mass of enthalpy @h that must leave for the pressure to fall, in kg/MPa. */
double fb_contents_get_capacity (const FbContents *self, const FbShell *shell, double h);
