/* The equations of IAPWS-IF97, each as it is published: in MPa, kelvin, kJ/kg and kg/m³, and with no check of
 * its range. fb-steam.h chooses among them. */
#pragma once

/* A state of one phase. */
typedef struct
{
  double p, t, rho, h, s, cp, cv;
  double dp_drho, dp_dt; /* each with the other held */
} FbPhaseState;

void fb_if97_region1 (double p, double t, FbPhaseState *state);
void fb_if97_region2 (double p, double t, FbPhaseState *state);
void fb_if97_region3 (double rho, double t, FbPhaseState *state);

/* Region 4. */
double fb_if97_saturation_p (double t);
double fb_if97_saturation_t (double p);

/* The line between regions 2 and 3. */
double fb_if97_b23_p (double t);
double fb_if97_b23_t (double p);

/* The line between the parts b and c of region 2. */
double fb_if97_b2bc_p (double h);
double fb_if97_b2bc_h (double p);

/* The backward equations, which are within 0.025 K of the inverses of regions 1 and 2. */
double fb_if97_region1_t (double p, double h);
double fb_if97_region2_t (double p, double h);
