/* The bare parts of a network. Their pressures and flows may be in any units that agree. */
#include "engine/sdk/flyball-sdk.h"

/* ---- Node ---- */

enum
{
  NODE_DRAW,
  NODE_MASS,
  NODE_P,
  NODE_T,
  NODE_H,
  NODE_JOINT
};

static const FbPort node_ports[] = {
  [NODE_DRAW] = { FB_INPUT, "draw", N_ ("Flow that is taken out here"), .unit = "kg/s", .optional = true },
  [NODE_MASS] = { FB_COEFFICIENT, "mass", N_ ("Fluid in which the inflows mix"), .unit = "kg", .preset = 1,
                  FB_AT_LEAST (0) },
  [NODE_P] = { FB_OUTPUT, "p", N_ ("Pressure"), .unit = "MPa" },
  [NODE_T] = { FB_OUTPUT, "t", N_ ("Temperature"), .unit = "°C" },
  [NODE_H] = { FB_OUTPUT, "h", N_ ("Enthalpy"), .unit = "kJ/kg" },
  [NODE_JOINT] = { FB_OUTPUT, "joint", N_ ("Where the pipes meet"), FB_FLUID, .unit = "MPa" },
};

static const char *const node_answers[] = { "no", "yes", NULL };

static bool
node_configure (FbSetup *setup)
{
  return fb_setup_choose (setup, 0, "auto", node_answers) >= 0;
}

FB_INLINE void
node_law (FbCall call)
{
  fb_vessel (call)->draw = fb_get (call, NODE_DRAW);
  fb_vessel (call)->mass = fb_get (call, NODE_MASS);
}

FB_INLINE void
node_heat (FbCall call)
{
}

FB_INLINE void
node_output (FbCall call)
{
  const FbVessel *vessel = fb_vessel (call);

  fb_put (call, NODE_P, vessel->p);
  fb_put (call, NODE_T, vessel->stream.t);
  fb_put (call, NODE_H, vessel->h);
  fb_put_nozzle (call, NODE_JOINT, 0);
}

FB_DEFINE_FITTING (
    node, .name = "Node", .group = N_ ("Pipework"), .summary = N_ ("Junction of pipes"),
    .help = N_ ("A place where pipes meet. Its pressure is that at which the flows balance. Cut "
                "off from every boundary, it holds its pressure and draws nothing."),
    .equation = "Σ inflows − Σ outflows = draw", .configure = node_configure,
    .options = { { "auto", N_ ("Whether it goes with its pipes, unless it is placed or used"), "no",
                   .choices = node_answers } },
    .glyph = "M 8 50 L 92 50 M 50 50 L 50 92 M 44 44 L 56 44 L 56 56 L 44 56 Z");

/* ---- Boundary ---- */

enum
{
  BOUNDARY_P,
  BOUNDARY_T,
  BOUNDARY_Q,
  BOUNDARY_JOINT
};

static const FbPort boundary_ports[] = {
  [BOUNDARY_P] = { FB_INPUT, "p", N_ ("Pressure"), .unit = "MPa", .optional = true },
  [BOUNDARY_T] = { FB_INPUT, "t", N_ ("Temperature of what it gives"), .unit = "°C", .preset = 20,
                   .optional = true },
  [BOUNDARY_Q] = { FB_OUTPUT, "q", N_ ("Flow that it gives, less what it takes"), .unit = "kg/s" },
  [BOUNDARY_JOINT] = { FB_OUTPUT, "joint", N_ ("Where the pipes meet"), FB_FLUID, .unit = "MPa" },
};

static bool
boundary_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, 0, "fluid", fb_fluid_names);
}

FB_INLINE void
boundary_law (FbCall call)
{
  FbVessel *vessel = fb_vessel (call);
  FbStream stream;

  fb_fluid_at_pt (vessel->fluid, fb_get (call, BOUNDARY_P), fb_get (call, BOUNDARY_T), &stream);
  vessel->p = fb_get (call, BOUNDARY_P);
  vessel->h = stream.h;
  vessel->capacity = vessel->mass = INFINITY;
}

FB_INLINE void
boundary_heat (FbCall call)
{
}

FB_INLINE void
boundary_output (FbCall call)
{
  double t = fb_get (call, BOUNDARY_T);

  /* Its pressure is not judged, since that may be in any unit. */
  if (fb_fluid_confine_t (fb_vessel (call)->fluid, t) != t)
    fb_fault (call);
  fb_put (call, BOUNDARY_Q, 0 - fb_vessel (call)->nozzles[0].inflow);
  fb_put_nozzle (call, BOUNDARY_JOINT, 0);
}

FB_DEFINE_FITTING (boundary, .name = "Boundary", .group = N_ ("Pipework"),
                   .summary = N_ ("Source or sink at a given pressure"),
                   .help = N_ ("The edge of a network, such as a reservoir, a condenser or the open air. It "
                               "gives or takes any flow at its pressure, which is absolute."),
                   .equation = "p is given", .configure = boundary_configure,
                   .options = { { "fluid", N_ ("What the pipes that lead to it carry"), "water",
                                  .choices = fb_fluid_names } },
                   .glyph = "M 86 50 L 100 50 M 2 50 L 20 26 L 68 26 L 86 50 L 68 74 L 20 74 Z "
                            "M 24 50 C 37 34 51 66 64 50");

/* ---- Branch ---- */

enum
{
  BRANCH_FROM,
  BRANCH_TO,
  BRANCH_OPEN,
  BRANCH_RISE,
  BRANCH_R,
  BRANCH_N,
  BRANCH_Q
};

static const FbPort branch_ports[] = {
  [BRANCH_FROM] = { FB_INPUT, "from", N_ ("Inlet"), FB_FLUID },
  [BRANCH_TO] = { FB_INPUT, "to", N_ ("Outlet"), FB_FLUID, .side = FB_SIDE_RIGHT },
  [BRANCH_OPEN] = { FB_INPUT, "open", N_ ("Whether anything can flow"), FB_BOOL, .preset = 1,
                    .optional = true },
  [BRANCH_RISE] = { FB_INPUT, "rise", N_ ("Pressure that it adds, as a pump does"), .unit = "MPa",
                    .optional = true },
  [BRANCH_R] = { FB_COEFFICIENT, "r", N_ ("Resistance"), .preset = 1, FB_AT_LEAST (0) },
  [BRANCH_N] = { FB_COEFFICIENT, "n", N_ ("Exponent: 1 for laminar flow, 2 for turbulent"), .preset = 2,
                 FB_BETWEEN (0.5, 10) },
  [BRANCH_Q] = { FB_OUTPUT, "q", N_ ("Flow"), .unit = "kg/s" },
};

FB_INLINE void
branch_law (FbCall call)
{
  FbPath *path = fb_path (call, 0);

  path->is_closed = !fb_get_bool (call, BRANCH_OPEN);
  path->rise = fb_get (call, BRANCH_RISE);
  path->r = path->r_back = fb_get (call, BRANCH_R);
  path->n = fb_get (call, BRANCH_N);
}

FB_INLINE void
branch_heat (FbCall call)
{
}

FB_INLINE void
branch_output (FbCall call)
{
  fb_put (call, BRANCH_Q, fb_path (call, 0)->q);
}

FB_DEFINE_FITTING (branch, .name = "Branch", .has_any_units = true, .group = N_ ("Pipework"),
                   .summary = N_ ("Resistance, with a rise in pressure"),
                   .help = N_ ("A way between two nodes with a power law. It knows nothing of the fluid, so "
                               "a network of branches may be in heads and volume flows, or any other units."),
                   .equation = "p(from) − p(to) + rise = r·|q|ⁿ⁻¹·q",
                   .glyph = "M 0 50 L 26 50 M 74 50 L 100 50 M 26 36 L 74 36 L 74 64 L 26 64 Z");
