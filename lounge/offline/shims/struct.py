def unpack(layout: str, data: bytes) -> tuple[int, ...]:
    if layout != ">8I":
        raise ValueError(f"The download cannot unpack {layout}")
    return tuple([int(data[at : at + 4].hex(), 16) for at in range(0, 32, 4)])
