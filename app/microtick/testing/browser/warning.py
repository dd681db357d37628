"""The category of the plugin's warnings."""


class MicrotickWarning(UserWarning):
    """A mistake that leaves a page quietly not working, or a test quietly not measuring."""
