/* Water and steam, by regions 1 to 4 of IAPWS-IF97. Algorithms include flyball-sdk.h, and not this.
 *
 * Units are those of fb-fluids.h. The range is 0 to 800 °C and 1 Pa to 100 MPa. Out of it, each function
 * returns false and gives the nearest state that is in it. All may be called on the frame thread. */
#pragma once

#include <stdbool.h>

#define FB_KELVIN 273.15
#define FB_STEAM_MOST_T 800
#define FB_CRITICAL_P 22.064
#define FB_CRITICAL_T 373.946

typedef struct
{
  double p, t, h, rho;
  double s, cp; /* kJ/(kg K); cp is of the phases side by side, if there are two */
  double x; /* the share of vapour by mass. Above the critical pressure, 1 from the critical enthalpy up. */
} FbSteam;

/* On the saturation line, this gives water. */
bool fb_steam_at_pt (double p, double t, FbSteam *steam);
bool fb_steam_at_ph (double p, double h, FbSteam *steam);
bool fb_steam_at_ps (double p, double s, FbSteam *steam);
bool fb_steam_at_rho_t (double rho, double t, FbSteam *steam);

/* The range of these is from 0 °C to the critical point. */
bool fb_steam_saturate (double p, FbSteam *water, FbSteam *steam);
bool fb_steam_saturation_p (double t, double *p);
bool fb_steam_saturation_t (double p, double *t);
