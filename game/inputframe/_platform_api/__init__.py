"""The protocols that a platform implements, and the code that platforms share."""
