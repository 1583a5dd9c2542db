"""Shows the movement profile picker, then runs the selected profile in a 3D scene."""

import asyncio

from picker import PickerControls, select_profile
from yard import OrbitCamera, draw_yard

import inputframe
from inputframe.movement import MovementController, MovementProfile, MovementSource

RADIANS_PER_PIXEL = 0.005


async def run_yard(host: inputframe.Host[PickerControls], profile: MovementProfile) -> None:
    with host.controls.lend(profile.controls) as controls:
        source = MovementSource(profile, controls.asset)
        body = MovementController(profile)
        camera = OrbitCamera()
        host.expose(state=lambda: {"screen": "yard", **serialize_body(body), "camera": camera})
        was_orbiting = False
        while True:
            draw_yard(host, controls, body, camera)
            await host.next_frame()
            camera_input = source.camera(controls.frame)
            if camera_input.orbiting != was_orbiting:
                was_orbiting = camera_input.orbiting
                host.lock_pointer(camera_input.orbiting)
            body.rotate_heading(camera_input.orbit.x * RADIANS_PER_PIXEL)
            camera = camera.apply_input(camera_input.orbit.y * RADIANS_PER_PIXEL, camera_input.zoom)
            body.step(source.sample(controls.frame), host.dt)


def serialize_body(body: MovementController) -> dict[str, object]:
    return {**vars(body), "profile": body.profile.name}


async def main() -> None:
    async with inputframe.connect(PickerControls) as host:
        await run_yard(host, await select_profile(host))


asyncio.run(main())
