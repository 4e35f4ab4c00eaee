"""The templates, style sheets and scripts that go into the pages."""
