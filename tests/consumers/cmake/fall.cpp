// After a second of free fall, a body moves at 10 m/s.
#include <scree/scree.h>

#include <cmath>
#include <memory>

int main()
{
    scree_world *made = nullptr;
    if (scree_world_create(nullptr, &made, nullptr) != SCREE_OK)
        return 1;
    std::unique_ptr<scree_world, decltype(&scree_world_destroy)> world(made, scree_world_destroy);

    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    scree_body body{};
    scree_body_create(world.get(), &def, &body, nullptr);
    for (int i = 0; i < 60; i++)
        scree_world_step(world.get(), 1.0F / 60, nullptr);
    scree_body_state state{};
    scree_body_get_state(world.get(), body, &state, sizeof state, nullptr);
    return std::abs(state.velocity.linear.y + 10) < 0.01F ? 0 : 1;
}
