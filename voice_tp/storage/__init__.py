"""What is kept between evenings: saves, settings and history."""
