/* Series, contacts, traces and the report, against mechanics and against each other. */
#include "shell.h"

#include <criterion/criterion.h>

#define PILE "scree run pile --bodies 40 --steps 200 "

/* NumPy reads the files, as a user's script would. */
#define CHECK(code)                                                              \
    " >report && /usr/bin/python3 -c \"import json, numpy as np;"                \
    " read = lambda name: np.genfromtxt(name, delimiter=',', names=True); " code \
    "\" && echo right"

TestSuite(records, .init = enter_folder, .fini = remove_folder);

Test(records, a_falling_body_trades_potential_for_kinetic_energy)
{
    expect("echo '{\"bodies\":[{\"position\":[0,100],\"shapes\":[{\"box\":[2,1]}]}]}' |"
           " scree run - --steps 120 --every 30 --series s" CHECK(
               "s = read('s'); t = np.array([0.5, 1, 1.5, 2]);"
               " assert list(s['step']) == [30, 60, 90, 120] and np.allclose(s['time'], t);"
               " assert np.allclose(s['kinetic_energy'], 100 * t**2, rtol=1e-4);"
               " assert np.allclose(s['potential_energy'], 2000 - 100 * t**2, rtol=1e-3);"
               " assert all(s['awake'] == 1) and not any(s['contacts'] + s['max_overlap'])"),
           0, "right");
}

Test(records, the_report_sums_up_the_series)
{
    expect(PILE "--budget 0.0123456789 --series s --json" CHECK(
               "s = read('s'); r = json.load(open('report')); ms = s['step_ms']; w = r['slowest'];"
               " assert ms[w['step'] - 1] == ms.max() == w['ms'] == r['ms_per_step']['max'];"
               " assert all(s[k + '_ms'][w['step'] - 1] == v for k, v in w['stages_ms'].items());"
               " assert np.isclose(sum(w['stages_ms'].values()), w['ms'], rtol=1e-4);"
               " assert r['over_budget'] == sum(ms > 0.0123456789);"
               " assert np.isclose(r['ms_per_step']['p99'], np.sort(ms)[197], rtol=1e-3);"
               " assert r['contacts'] == s['contacts'][-1]"),
           0, "right");
    expect(PILE "--budget 1e-9", 0, "200 over the budget");
    expect(PILE "--budget 0", 2, "above 0");
}

Test(records, the_contacts_of_a_box_on_a_slope_carry_its_weight)
{
    expect("echo "
           "'{\"gravity\":[1,-10],\"bodies\":[{\"position\":[0,0.5],\"shapes\":[{\"box\":[2,1]}]},"
           "{\"type\":\"static\",\"position\":[0,-1],\"shapes\":[{\"box\":[9,2]}]}]}' |"
           " scree run - --contacts c --series s" CHECK(
               "c = read('c'); assert list(c['a']) == [0, 0] and list(c['b']) == [1, 1];"
               " n = c['normal_x'] + 1j * c['normal_y'];"
               " assert abs(sum(n * (c['normal_force'] + 1j * c['friction_force'])) - (2 - 20j)) < "
               "0.01;"
               " assert np.allclose(sorted(c['x']), [-1, 1], atol=0.01);"
               " assert read('s')['max_overlap'][-1] == -c['separation'].min() > 0"),
           0, "right");
}

Test(records, a_numpy_trace_holds_what_a_text_trace_does)
{
    expect(PILE "--every 30 --trace t.csv >report && " PILE "--every 30 --trace t.NPY" CHECK(
               "a = np.load('t.NPY'); t = np.loadtxt('t.csv', delimiter=',', skiprows=1);"
               " assert a.shape == (6, 43, 7) and list(t[::43, 0]) == list(range(30, 200, 30));"
               " assert np.allclose(a.reshape(-1, 7), t[:, 2:], rtol=1e-8, atol=0)"),
           0, "right");
    expect("mkfifo p.npy; cat p.npy >piped & " PILE
           "--every 30 --trace p.npy; wait; cmp piped t.NPY",
           0, "");
    expect(PILE "--every 999 --trace t.npy" CHECK("assert np.load('t.npy').shape == (0, 43, 7)"), 0,
           "right");
}

Test(records, recording_changes_no_bit)
{
    expect(PILE "--series s --chart c --trace t.npy --contacts k --save v --checkpoint 50 --state a"
                " && " PILE "--state b --broadphase quadtree --capacity 2 && cmp a b && " PILE
                "--state b --broadphase grid --cell-size 3 && cmp a b",
           0, "");
}

Test(records, a_chart_has_the_format_of_its_name)
{
    expect(PILE "--chart a.svg --steps 3000 && head -c 99 a.svg", 0, "<svg");
    expect(PILE "--chart a.png --steps 0 && head -c 4 a.png", 0, "PNG");
}
