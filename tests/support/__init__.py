"""What tests share: optional resources, random games and running servers."""
