"""A game that draws the gallery scene, and overflows the painter's caches while T is held."""

import asyncio

import scene

import inputframe


class GalleryControls(inputframe.InputFrame):
    flood = inputframe.button("<Keyboard>/t")


def overflow_caches(painter):
    painter.make_image(8, 8, lambda inner: inner.clear("#ff00ff"))
    for index in range(6000):
        painter.text(f"line {index}", 20, 20, (index % 256, index // 256, 0))
    bytearray(64_000_000)  # Grows WebAssembly memory, which detaches the shared buffers.


async def main():
    async with inputframe.connect(GalleryControls) as host:
        images = scene.create_images(host.painter)
        while True:
            frame = await host.next_frame()
            if frame.flood.held:
                overflow_caches(host.painter)
            scene.draw_scene(host.painter, images)
            host.painter.push(50, 50, alpha=0.1)  # Not popped: must not affect the next frame.


asyncio.run(main())
