/* The properties of fluids. Algorithms include flyball-sdk.h, and not this.
 *
 * Units are MPa (absolute), °C, kJ/kg and kg/m³. All of this may be called on the frame thread. */
#pragma once

#include "fb-steam.h"

#define FB_ATMOSPHERE 0.101325
#define FB_GRAVITY 9.80665

typedef enum
{
  FB_WATER, /* and steam */
  FB_AIR,
  FB_GAS,
  FB_OIL,
} FbFluid;

/* In the order of FbFluid, and then NULL. */
extern const char *const fb_fluid_names[];

typedef struct
{
  double p, t, h, rho;
  double cp; /* kJ/(kg K); of the phases side by side, if there are two */
  double x;  /* the share of vapour or gas, by mass */
} FbStream;

/* Out of the fluid's range, these return false, and give the nearest state that is in it, with the
 * arguments as they were. So the result is always finite, and its density positive. */
bool fb_fluid_at_ph (FbFluid fluid, double p, double h, FbStream *stream);
bool fb_fluid_at_pt (FbFluid fluid, double p, double t, FbStream *stream);

/* The same, but all of @stream is the nearest state. Not for oil, whose density says nothing. */
bool fb_fluid_at_rho_t (FbFluid fluid, double rho, double t, FbStream *stream);

/* The temperature nearest to @t that is in the fluid's range. */
double fb_fluid_confine_t (FbFluid fluid, double t);

/* The pressure below which a liquid at @t boils; 0 for any but water. */
double fb_fluid_vapour_pressure (FbFluid fluid, double t);

/* The enthalpy that @stream has when it is taken to the pressure @p with no loss and no heat. */
double fb_fluid_isentropic_h (FbFluid fluid, const FbStream *stream, double p);
